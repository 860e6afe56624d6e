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

/** @param {Run} run @param {Look | undefined} look */
export async function gamesView(run, look) {
  if (run.games === 0) return card("Games", note("None has been played yet."));
  const from = report?.first_game ?? wholeNumber(address.query.from, 0, run.games - 1, 0);
  /** @type {{games: GameHeading[], page_size: number}} */
  const { games, page_size } = await ask(`runs/${run.run}/games`, { query: { from: `${from}` } });
  const targets = games.map((game) => href(["runs", run.run, "games", game.number]));
  const rows = games.map((game, row) => [
    h("a", { href: targets[row] }, figure(game.number)),
    game.first,
    game.second,
    resultText(game.result),
    spoken(game.ending),
    game.plies,
  ]);
  return card(
    report && from > 0
      ? `The last ${games.length} of ${counted(run.games, "game")}`
      : counted(run.games, "game"),
    !report && pager(run, from, page_size),
    table(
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
    ),
  );
}
