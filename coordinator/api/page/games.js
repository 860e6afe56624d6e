// A run's games, a page at a time.
import { address, href, wholeNumber } from "./address.js";
import { ask, report } from "./api.js";
import { colourOf } from "./board.js";
import { askFor, h } from "./dom.js";
import { counted, figure, spoken } from "./figures.js";
import { card, linkButton, note, table } from "./parts.js";

/** @param {string} result */
export function resultText(result) {
  return result.replaceAll("1/2", "½").replace("-", "–");
}

/** @param {Run} run @param {number} from @param {number} size */
function pager(run, from, size) {
  const last = Math.floor((run.games - 1) / size) * size;
  /** @param {number} first */
  const page = (first) => href(["runs", run.run, "games"], { from: `${Math.max(first, 0)}` });
  const field = {
    type: "number",
    min: 0,
    max: run.games - 1,
    placeholder: "Number",
    "aria-label": "Game number",
  };
  return h(
    "div.row.spread",
    {},
    h(
      "div.row",
      {},
      linkButton("First", from > 0 && page(0)),
      linkButton("Previous", from > 0 && page(from - size)),
      linkButton("Next", from + size < run.games && page(from + size)),
      linkButton("Last", from < last && page(last)),
    ),
    askFor(
      field,
      "Go to game",
      (number) => (location.hash = href(["runs", run.run, "games", +number])),
    ),
  );
}

/** @param {Run} run @param {Look | undefined} look @param {GameHeading[]} games */
function gameTable(run, look, games) {
  const targets = games.map((game) => href(["runs", run.run, "games", game.number]));
  const rows = games.map((game, row) => [
    h("a", { href: targets[row] }, figure(game.number)),
    game.first,
    game.second,
    resultText(game.result),
    spoken(game.ending),
    game.plies,
  ]);
  return table(
    [
      ["Game"],
      [colourOf(look, "first"), "name"],
      [colourOf(look, "second"), "name"],
      ["Result", "whole"],
      ["By", "wide"],
      ["Plies", "number"],
    ],
    rows,
    (row) => ({ onclick: () => (location.hash = targets[row]), "data-link": true }),
  );
}

/** Those that reached a position of the explorer. @param {Run} run @param {Look | undefined} look @param {number} from */
async function gamesOfLine(run, look, from) {
  const { position = "", line = "" } = address.query;
  /** @type {{games: GameHeading[], next: number | null}} */
  const { games, next } = await ask(`runs/${run.run}/games`, {
    query: { position, line, from: `${from}` },
    isLasting: run.state === "finished",
  });
  /** @param {number} first */
  const page = (first) => href(["runs", run.run, "games"], { position, line, from: `${first}` });
  const last = (next ?? run.games) - 1;
  return card(
    `Games after ${[position, line].filter(Boolean).join(", then ")}`,
    h(
      "div.row",
      {},
      linkButton("Back to the explorer", href(["runs", run.run], { position, line })),
      linkButton("First", from > 0 && page(0)),
      linkButton("Next", next !== null && page(next)),
    ),
    note(`${counted(games.length, "game")} of those from ${figure(from)} to ${figure(last)}.`),
    games.length > 0 && gameTable(run, look, games),
  );
}

/** @param {Run} run @param {Look | undefined} look */
export async function gamesView(run, look) {
  if (run.games === 0) return card("Games", note("None has been played yet."));
  const from = report?.first_game ?? wholeNumber(address.query.from, 0, run.games - 1, 0);
  if (address.query.line || address.query.position) return gamesOfLine(run, look, from);
  /** @type {{games: GameHeading[], page_size: number}} */
  const { games, page_size } = await ask(`runs/${run.run}/games`, { query: { from: `${from}` } });
  return card(
    report && from > 0
      ? `The last ${games.length} of ${counted(run.games, "game")}`
      : counted(run.games, "game"),
    !report && pager(run, from, page_size),
    gameTable(run, look, games),
  );
}
