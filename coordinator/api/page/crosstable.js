// Who scored what against whom.
import { href } from "./address.js";
import { h } from "./dom.js";
import { NONE, eloText, figure, percent } from "./figures.js";
import { card, note, table } from "./parts.js";

/** @param {string} player @param {Match[]} matches */
function scoreOf(player, matches) {
  let [points, all] = [0, 0];
  for (const { players, wins, draws, losses, games } of matches) {
    if (!players.includes(player)) continue;
    points += (players[0] === player ? wins : losses) + draws / 2;
    all += games;
  }
  return { points, games: all, score: all > 0 ? points / all : 0 };
}

/**
 * Best first, by score. Those with a rating then share out their places by that.
 * @param {Rating[]} ratings @param {Match[]} matches
 */
function standings(ratings, matches) {
  const byScore = ratings
    .map((rating) => ({ ...rating, ...scoreOf(rating.name, matches) }))
    .sort((a, b) => b.score - a.score);
  const rated = byScore
    .filter(({ elo }) => elo !== null)
    .sort((a, b) => (b.elo ?? 0) - (a.elo ?? 0));
  let next = 0;
  return byScore.map((player) => (player.elo === null ? player : rated[next++]));
}

/** @param {Run} run */
export function crosstable({ run, ratings = [], matches = [] }) {
  const ranked = standings(ratings, matches);
  const between = new Map(
    matches.map((match) => [JSON.stringify(match.players.toSorted()), match]),
  );
  /** @param {string} player @param {string} opponent */
  const cell = (player, opponent) => {
    const match = between.get(JSON.stringify([player, opponent].sort()));
    if (!match?.games) return h("span.note", {}, NONE);
    const { points, games, score } = scoreOf(player, [match]);
    const attributes = {
      title: `${player} against ${opponent}`,
      style: { "--heat": 2 * score - 1 },
    };
    const half = points % 1 > 0 ? "½" : "";
    return h(
      "div.heat",
      attributes,
      percent(score),
      h("small", {}, `${figure(Math.floor(points))}${half}/${figure(games)}`),
    );
  };
  /** @type {[Child, string][]} */
  const opponents = ranked.map((_, i) => [i + 1, "cross"]);
  const rows = ranked.map(({ name, games, score, ...rating }, i) => [
    [`${i + 1}.\u00a0`, h("a", { href: href(["runs", run, "games"], { player: name }) }, name)],
    eloText(rating),
    games > 0 ? percent(score) : NONE,
    figure(games),
    ...ranked.map((opponent) => cell(name, opponent.name)),
  ]);
  return card(
    "Crosstable",
    table(
      [
        ["Player", "name.whole-words"],
        ["Rating", "number"],
        ["Score", "number"],
        ["Games", "number"],
        ...opponents,
      ],
      rows,
    ),
    note("A cell has the score of its row's player, and under it the points and games."),
  );
}
