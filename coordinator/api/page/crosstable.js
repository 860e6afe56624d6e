// Who scored what against whom.
import { address, href, wholeNumber } from "./address.js";
import { h } from "./dom.js";
import { pager } from "./fields.js";
import { NONE, eloText, figure, percent } from "./figures.js";
import { card, note, table } from "./parts.js";

// Ten fit a laptop. All cells at once would grow with the square of the players.
const OPPONENTS_ON_PAGE = 10;

/** @param {{points: number, games: number}[]} results */
function total(results) {
  const points = results.reduce((sum, result) => sum + result.points, 0);
  const games = results.reduce((sum, result) => sum + result.games, 0);
  return { points, games, score: games > 0 ? points / games : 0 };
}

/** One player's result against another. @param {Crosstable} rows @param {number} a @param {number} b */
function between(rows, a, b) {
  const [halves, games] = rows[Math.max(a, b)]?.[Math.min(a, b)] ?? [0, 0];
  return { points: a > b ? halves / 2 : games - halves / 2, games };
}

/**
 * Best first, by score. Those with a rating then share out their places by that.
 * @param {Rating[]} ratings @param {Crosstable} rows
 */
function standings(ratings, rows) {
  const byScore = ratings
    .map((rating, index) => ({
      ...rating,
      index,
      ...total(ratings.map((_, other) => between(rows, index, other))),
    }))
    .sort((a, b) => b.score - a.score);
  const rated = byScore
    .filter(({ elo }) => elo !== null)
    .sort((a, b) => (b.elo ?? 0) - (a.elo ?? 0));
  let next = 0;
  return byScore.map((player) => (player.elo === null ? player : rated[next++]));
}

/** @param {Run} run */
export function crosstable({ run, ratings = [], crosstable: results = [] }) {
  const ranked = standings(ratings, results);
  /** @param {number} player @param {number} opponent */
  const cell = (player, opponent) => {
    const { points, games, score } = total([between(results, player, opponent)]);
    if (games === 0) return h("span.note", {}, NONE);
    const attributes = {
      title: `${ratings[player].name} against ${ratings[opponent].name}`,
      style: { "--heat": 2 * score - 1 },
    };
    const whole = points === 0.5 ? "" : figure(Math.floor(points));
    return h(
      "div.heat",
      attributes,
      percent(score),
      h("small", {}, `${whole}${points % 1 > 0 ? "½" : ""}/${figure(games)}`),
    );
  };
  const from = wholeNumber(address.query.against, 0, ranked.length - 1, 0);
  const opponents = ranked.slice(from, from + OPPONENTS_ON_PAGE);
  /** @type {[Child, string][]} */
  const places = opponents.map((_, i) => [from + i + 1, "cross"]);
  const rows = ranked.map(({ name, index, games, score, ...rating }, i) => [
    [`${i + 1}.\u00a0`, h("a", { href: href(["runs", run, "games"], { player: name }) }, name)],
    eloText(rating),
    games > 0 ? percent(score) : NONE,
    figure(games),
    ...opponents.map((opponent) => cell(index, opponent.index)),
  ]);
  return card(
    "Crosstable",
    pager(
      { found: ranked.length, page_size: OPPONENTS_ON_PAGE },
      { key: "against", label: "Opponents ", from },
    ),
    table(
      [
        ["Player", "name.whole-words.stays"],
        ["Rating", "number"],
        ["Score", "number"],
        ["Games", "number.wide"],
        ...places,
      ],
      rows,
    ),
    note(
      "A cell has the score of its row's player, and under it the points and games.",
      h("span.narrow", {}, "Scroll sideways for the cells."),
    ),
  );
}
