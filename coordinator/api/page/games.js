// A run's games, a page at a time.
import { address, amend, givenOf, href, hrefWith, wholeNumber } from "./address.js";
import { ask } from "./api.js";
import { colourOf } from "./board.js";
import { askFor, h } from "./dom.js";
import { choiceFilter, faultsFilter, filterBy } from "./fields.js";
import { counted, figure, spoken } from "./figures.js";
import { card, linkButton, note, table } from "./parts.js";
import { report } from "./report.js";
import { workerLink } from "./workers.js";

export function gameFilter() {
  return givenOf("player", "result", "ending", "faults");
}

/** A game that is opened from a filtered list remembers its page. */
export function placeInList() {
  const filter = gameFilter();
  return Object.keys(filter).length === 0 ? {} : { ...filter, ...givenOf("from") };
}

/** @param {string} result */
export function resultText(result) {
  return result.replaceAll("1/2", "½").replace("-", "–");
}

/** A player who met itself is named by its colour. @param {Look | undefined} look @param {GameHeading} game */
export function outcomeText(look, { first, second, result, winner, ending }) {
  const name = first === second ? colourOf(look, result === "1-0" ? "first" : "second") : winner;
  return `${winner === null ? "Draw" : `${name} wins`} by ${spoken(ending)}`;
}

/** @param {Run} run @param {number} from @param {GameList} list @param {boolean} isWhole Whether it has every game. */
function gamePager(run, from, { page_size: size, next }, isWhole) {
  const last = Math.floor((run.games - 1) / size) * size;
  /** @param {number} first */
  const page = (first) => hrefWith({ from: `${Math.max(first, 0)}` });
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
      isWhole && linkButton("Previous", from > 0 && page(from - size)),
      linkButton("Next", next !== null && page(next)),
      isWhole && linkButton("Last", from < last && page(last)),
    ),
    isWhole &&
      askFor(
        field,
        "Go to game",
        (number) => (location.hash = href(["runs", run.run, "games", +number])),
      ),
  );
}

/** @param {Run} run @param {Look | undefined} look @param {GameHeading[]} games */
function gameTable(run, look, games) {
  const targets = games.map((game) => href(["runs", run.run, "games", game.number], placeInList()));
  const rows = games.map((game, row) => [
    h("a", { href: targets[row] }, figure(game.number)),
    h(game.result === "1-0" ? "strong" : "span", {}, game.first),
    h(game.result === "0-1" ? "strong" : "span", {}, game.second),
    [
      h("div.note.narrow", {}, `${game.first} – ${game.second}`),
      outcomeText(look, game),
      game.reason !== null &&
        note(
          h("span.bad", {}, game.reason),
          game.worker !== null && [", on ", workerLink(game.worker)],
        ),
    ],
    game.plies,
  ]);
  /** @param {number} row @param {Event} event */
  const open = (row, { target }) => {
    if (target instanceof Element && !target.closest("a")) location.hash = targets[row];
  };
  return table(
    [
      ["Game", "whole"],
      [colourOf(look, "first"), "name.wide"],
      [colourOf(look, "second"), "name.wide"],
      ["Result", "name"],
      ["Plies", "number.wide"],
    ],
    rows,
    (row) => ({ onclick: (/** @type {Event} */ event) => open(row, event), "data-link": true }),
  );
}

/** @param {Look | undefined} look @param {GameList} list */
function gameFilters(look, { players, endings }) {
  const { player, result } = address.query;
  const results = [
    ...(player
      ? [
          ["won", `${player} won`],
          ["lost", `${player} lost`],
        ]
      : []),
    ["1-0", `${colourOf(look, "first")} won`],
    ["0-1", `${colourOf(look, "second")} won`],
    ["1/2-1/2", "drawn"],
  ];
  /** @param {string} key @param {string} name */
  const choosePlayer = (key, name) => {
    if (!name && ["won", "lost"].includes(result)) amend({ result: "", player: "", from: "" });
    else filterBy(key, name);
  };
  return h(
    "div.row.filters",
    {},
    choiceFilter(
      "player",
      "Player",
      players.map((name) => [name]),
      choosePlayer,
    ),
    choiceFilter("result", "Result", results),
    choiceFilter(
      "ending",
      "Ending",
      endings.map((ending) => [ending, spoken(ending)]),
    ),
    faultsFilter("Faults only"),
  );
}

/** Those that reached a position of the explorer. @param {Run} run @param {Look | undefined} look @param {number} from */
async function gamesOfLine(run, look, from) {
  const { position = "", line = "" } = address.query;
  /** @type {GameList} */
  const list = await ask(`runs/${run.run}/games`, {
    query: { position, line, from: `${from}` },
    isLasting: run.state === "finished",
  });
  const last = (list.next ?? run.games) - 1;
  return card(
    `Games after ${[position, line].filter(Boolean).join(", then ")}`,
    h(
      "div.row",
      {},
      linkButton("Back to the explorer", href(["runs", run.run], { position, line })),
      gamePager(run, from, list, false),
    ),
    note(`${counted(list.games.length, "game")} of those from ${figure(from)} to ${figure(last)}.`),
    list.games.length > 0 && gameTable(run, look, list.games),
  );
}

/** @param {Run} run @param {Look | undefined} look */
export async function gamesView(run, look) {
  if (run.games === 0) return card("Games", note("None has been played yet."));
  const from = wholeNumber(address.query.from, 0, run.games - 1, 0);
  if (address.query.line || address.query.position) return gamesOfLine(run, look, from);
  const filters = gameFilter();
  const isWhole = !report && Object.keys(filters).length === 0;
  /** @type {GameList} */
  const list = await ask(`runs/${run.run}/games`, { query: { ...filters, from: `${from}` } });
  return card(
    [!isWhole && `${figure(list.found)} of `, counted(run.games, "game")],
    report &&
      run.games > list.page_size &&
      note(`This report has the last ${list.page_size}, and every fault.`),
    gameFilters(look, list),
    gamePager(run, from, list, isWhole),
    list.games.length > 0 ? gameTable(run, look, list.games) : note("No game matches."),
  );
}
