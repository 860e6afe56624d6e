// One list from all the store's matches, and an engine's Elo by commit.
import { address, amend, givenOf, href } from "./address.js";
import { ask } from "./api.js";
import { chart, settledRange } from "./chart.js";
import { h } from "./dom.js";
import { choice, pager, searchFilter } from "./fields.js";
import { counted, dotted, eloText, figure, percent, signed } from "./figures.js";
import { card, note, table } from "./parts.js";

/** @param {RatingOrBound} player */
function ratingText(player) {
  if (player.at_least !== null) return `> ${signed(player.at_least)}`;
  return player.at_most !== null ? `< ${signed(player.at_most)}` : eloText(player);
}

/** @param {RatingList["commits"][number]} commit @param {number} x @returns {Point} */
function commitPoint(commit, x) {
  const { name, subject, committed, elo, elo95, at_least, at_most } = commit;
  const date = committed !== null && new Date(1000 * committed).toLocaleDateString();
  const point = { x, title: dotted([name, date, subject]) };
  if (at_least !== null) return { ...point, y: at_least, bound: "lower", text: ratingText(commit) };
  if (at_most !== null) return { ...point, y: at_most, bound: "upper", text: ratingText(commit) };
  return { ...point, y: elo ?? 0, half: elo95 };
}

/** @param {RatingList} list */
function historyCard({ histories, commits, groups }) {
  const chosen = address.query.history ?? "0";
  const options = histories.map(({ title, group }, i) => [
    `${i}`,
    groups > 1 ? `${title} (group ${group})` : title,
  ]);
  const points = commits.map(commitPoint);
  return card(
    "Elo by commit",
    choice("Engine", chosen, options, (history) => amend({ history })),
    chart({
      label: "Elo by commit",
      series: [{ name: "Elo", points, dots: points.length <= 60 }],
      x: "commits, by date",
      names: commits.map(({ name }) => name.match(/@([0-9a-f]{7})/)?.[1] ?? ""),
      range: settledRange([points], ...points.map(({ y }) => y)),
      pick: (x) => (location.hash = href(["runs", commits[x].run])),
    }),
    note(
      histories[Number(chosen)]?.commits > commits.length &&
        `The last ${counted(commits.length, "commit")}. `,
      "The band is a 95% interval. ",
      points.some(({ bound }) => bound) &&
        "An arrowhead is only a bound: that commit won or lost every game, and may lie far beyond it. ",
      "Choose a commit for its last match. ",
      "A test that passes tends to overstate its gain, and a chain of them the sum.",
    ),
  );
}

/** @param {RatedPlayer[]} players All of one group. @param {number} groups */
function groupTable(players, groups) {
  const rows = players.map((player) => [
    figure(player.rank),
    [
      h("a", { href: href(["runs", player.run]) }, player.name),
      note(dotted([!player.name.includes(player.limit) && player.limit, player.subject])),
    ],
    ratingText(player),
    figure(player.games),
    percent(player.score),
  ]);
  const { game, group } = players[0];
  return table(
    [
      ["", "place"],
      [groups > 1 ? `Group ${group}: ${game}` : game, "name.lead"],
      ["Elo", "number.even"],
      ["Games", "number.even.wide"],
      ["Score", "number.even.wide"],
    ],
    rows,
  );
}

/** @returns {Promise<View>} */
export async function ratingsView() {
  /** @type {RatingList} */
  const list = await ask("ratings", { query: givenOf("search", "from", "history") });
  const { ratings, groups, current } = list;
  const shown = [...new Set(ratings.map(({ group }) => group))];
  const content = [
    h("div.stacked", {}, list.histories.length > 0 && historyCard(list)),
    card(
      "Ratings",
      h("div.row.filters", {}, searchFilter("search", "Player, game, limit or subject")),
      shown.map((group) =>
        groupTable(
          ratings.filter((player) => player.group === group),
          groups,
        ),
      ),
      pager(list),
      note(
        groups === 0 && current && "No two different players have played a match. ",
        groups > 0 && list.found === 0 && "No player matches. ",
        groups > 0 && "Intervals are 95%, and a group's mean is zero. ",
        groups > 1 && "No results link two groups, so their ratings cannot be compared. ",
        !current &&
          (groups > 0 ? "The latest games are not rated yet." : "The matches are being rated…"),
      ),
    ),
  ];
  return { title: "Ratings", content };
}
