// A person against the engine. The whole game is in the address; the server keeps nothing.
import { address, amend, href, redraw, wholeNumber } from "./address.js";
import { allLooks, ask, call } from "./api.js";
import { boardView, colourOf, die, sideMark, towerList } from "./board.js";
import { h, valueOf } from "./dom.js";
import { figure, spoken } from "./figures.js";
import { EMPTY_HAND, marksOf, pickSquare } from "./hand.js";
import { handChoices } from "./hand_choices.js";
import { moveList } from "./moves.js";
import { button, card, note, warning } from "./parts.js";

// Both are for one moment of one game, and mean nothing at any other.
let holding = { moment: "", hand: EMPTY_HAND };
let thinking = { moment: "", error: "" };

/** The address of the game that was last on the board. */
export let lastGame = href(["play"]);

function currentMoment() {
  const { game, side, seed, moves } = address.query;
  return JSON.stringify([address.path, game, side, seed, moves]);
}

function newSeed() {
  return `${Math.floor(Math.random() * 1e9)}`;
}

/** @param {Move[]} moves */
function setMoves(moves) {
  holding = { moment: "", hand: EMPTY_HAND };
  thinking = { moment: "", error: "" };
  amend({ moves: moves.map(({ move }) => move).join(" ") });
}

/** It waits a little, so that the person sees their own move land. @param {object} request */
async function haveEngineMove(request) {
  if (thinking.moment === currentMoment()) return;
  const mine = (thinking = { moment: currentMoment(), error: "" });
  const isWanted = () => thinking === mine && mine.moment === currentMoment();
  try {
    const pause = new Promise((resolve) => setTimeout(resolve, 350));
    const [duel] = await Promise.all([call("play", request), pause]);
    if (isWanted()) setMoves(duel.turns);
    else mine.moment = "";
  } catch (error) {
    mine.error = /** @type {Error} */ (error).message;
    // The next drawing after this tries again.
    setTimeout(() => (mine.moment = ""), 1500);
    redraw();
  }
}

/** @param {Looks} looks @param {Look} look @param {number} level @param {Side} person */
function setUpCard(looks, look, level, person) {
  /** @param {Record<string, string>} changes */
  const begin = (changes) => {
    const query = { game: look.name, level: `${level}`, side: person, seed: newSeed(), ...changes };
    location.hash = href(["play"], query);
  };
  /** @param {string} label @param {string} value @param {string[][]} options @param {(value: string) => void} take */
  const choice = (label, value, options, take) => {
    const onchange = (/** @type {Event} */ event) => take(valueOf(event));
    const items = options.map(([key, text]) => h("option", { value: key }, text));
    return h(
      "label",
      {},
      h("span.note", {}, label),
      h("select", { name: label, value, onchange }, items),
    );
  };
  const games = looks.games.map(({ name, title }) => [name, title]);
  const levels = looks.levels.map((each) => [
    `${each.level}`,
    `${each.level}: ${figure(each.nodes)} nodes`,
  ]);
  const sides = /** @type {Side[]} */ (["first", "second"]).map((side) => [
    side,
    colourOf(look, side),
  ]);
  return card(
    "Set-up",
    h(
      "div.row.fields",
      {},
      choice("Game", look.name, games, (game) => begin({ game })),
      choice("Level", `${level}`, levels, (value) => amend({ level: value })),
      choice("You play", person, sides, (side) => begin({ side })),
      button("New game", () => begin({})),
    ),
    h("p", {}, look.how_to_play),
    note(`Rules: ${look.rules_source}.`),
  );
}

/** @param {Look} look @param {Duel} duel @param {Side} person */
function standing(look, { result, ending, mover, face }, person) {
  if (ending !== null) {
    const hasWon = result === (person === "first" ? "1-0" : "0-1");
    const outcome = result === "1/2-1/2" ? "A draw" : hasWon ? "You win" : "The engine wins";
    return h("strong", {}, `${outcome} by ${spoken(ending)}`);
  }
  return [
    sideMark(look, mover),
    h("strong", {}, mover === person ? "Your move" : "The engine is thinking…"),
    face !== null && [die(look, face), h("span.note", {}, look.faces[face]?.meaning)],
  ];
}

/** @returns {Promise<View>} */
export async function playView() {
  const looks = await allLooks();
  if (!address.query.seed) amend({ seed: newSeed() });
  const { query } = address;
  const look = looks.games.find(({ name }) => name === query.game) ?? looks.games[0];
  const level = wholeNumber(query.level, 1, looks.levels.length, looks.default_level);
  const person = query.side === "second" ? "second" : "first";
  const moment = currentMoment();
  const request = {
    game: query.game ?? look.name,
    seed: Number(query.seed),
    moves: query.moves ?? "",
  };
  /** @type {Duel} */
  const duel = await ask("play", { body: request, isLasting: true });

  lastGame = href(["play"], query);
  const isOver = duel.ending !== null;
  const isTheirs = !isOver && duel.mover === person;
  if (!isOver && !isTheirs && moment === currentMoment()) haveEngineMove({ ...request, level });
  const legal = isTheirs ? duel.legal_moves : [];
  const hand = holding.moment === moment ? holding.hand : EMPTY_HAND;
  /** @param {{hand: Hand, move?: Move}} picked */
  const take = (picked) => {
    if (moment !== currentMoment()) return;
    holding = { moment, hand: picked.hand };
    if (picked.move) setMoves([...duel.turns, picked.move]);
    else redraw();
  };
  const lastChoice = duel.turns.findLastIndex(
    ({ mover, path }) => mover === person && path.length > 0,
  );
  const failure = thinking.moment === moment && thinking.error;

  const board = boardView(look, duel.board, {
    last: duel.turns.at(-1)?.path,
    isTurned: person === "second",
    marks: marksOf(legal, hand),
    pick: (square) => take(pickSquare(legal, hand, square)),
  });
  const content = h(
    "div.table-top",
    {},
    h(
      "div.stacked",
      {},
      h("p.caption.standing", { role: "status" }, standing(look, duel, person)),
      board,
      h("div.row.choices", {}, isTheirs && handChoices(look, duel.board, legal, hand, take)),
      failure && warning(failure),
      towerList(look, duel.board),
    ),
    h(
      "div.stacked",
      {},
      setUpCard(looks, look, level, person),
      card(
        "Moves",
        duel.turns.length > 0
          ? moveList(look, duel.turns, duel.turns.length)
          : note("Pick a piece, and then where it goes."),
        h(
          "div.row",
          {},
          button("Take back", () => setMoves(duel.turns.slice(0, lastChoice)), {
            disabled: lastChoice < 0,
          }),
        ),
      ),
    ),
  );
  return { title: look.title, content, keys: { Escape: () => take({ hand: EMPTY_HAND }) } };
}
