// A person against the engine.
import { address, amend, wholeNumber } from "./address.js";
import { allLooks } from "./api.js";
import { after, boardView, die, sideMark, towerList } from "./board.js";
import { download, h } from "./dom.js";
import {
  advance,
  duelOf,
  handlersOf,
  haveEngineMove,
  isInProgress,
  moment,
  withMoves,
} from "./duel.js";
import { spoken } from "./figures.js";
import { EMPTY_HAND, marksOf } from "./hand.js";
import { handChoices } from "./hand_choices.js";
import { moveList } from "./moves.js";
import { button, card, note } from "./parts.js";
import { newSeed, rulesCard, setUpCard } from "./play_setup.js";
import { saveGame, savedGame, savedGames } from "./saved_games.js";
import { stepper } from "./steps.js";

/** Without a game, it is the last one in progress. An address from earlier in a game catches up. @param {Looks} looks */
function completeAddress(looks) {
  const { query } = address;
  const whole = {
    game: looks.games[0].name,
    side: "first",
    seed: newSeed(),
    ...(Object.keys(query).length === 0 ? savedGames().at(-1) : query),
  };
  const moves = savedGame(whole)?.moves;
  // A game that was taken back to its start is no earlier moment of another with the same dice.
  const isBehind = !query.resigned && !moment().isUnsaved && !!moves && moves !== query.moves;
  if (isBehind) amend({ ...whole, moves });
  else if (!query.game || !query.side || !query.seed) amend(whole);
}

/** @param {Look} look @param {Duel} duel @param {Side} person @param {number} ply */
function standing(look, { result, ending, mover, face, turns }, person, ply) {
  if (ply < turns.length) return h("strong", {}, "Looking back. Step to the end to play on.");
  if (ending !== null) {
    const hasWon = result === (person === "first" ? "1-0" : "0-1");
    const outcome = result === "1/2-1/2" ? "A draw" : hasWon ? "You win" : "The engine wins";
    return h("strong", {}, `${outcome} by ${spoken(ending)}`);
  }
  const turn = moment().isSending ? "Sending your move…" : "Your move";
  return [
    sideMark(look, mover),
    h("strong", {}, mover === person ? turn : "Thinking…"),
    face !== null && [die(look, face), h("span.note", {}, look.faces[face]?.meaning)],
  ];
}

/** @param {Look} look @param {Duel} duel @param {Side} person @param {ReturnType<typeof stepper>} steps */
function movesCard(look, { turns, ending, pgn }, person, { ply, go, buttons }) {
  const lastChoice = turns.findLastIndex(({ mover, path }) => mover === person && path.length > 0);
  const takeBack = () =>
    advance(withMoves(turns.slice(0, lastChoice)), "The move was not taken back");
  const resign = () =>
    confirm("Resign this game?") && advance({ resigned: "1" }, "You have not resigned");
  return card(
    "Moves",
    turns.length > 0
      ? moveList(look, turns, ply, { go })
      : note("Drag a piece, or pick it and then where it goes."),
    h("div.row.steps", {}, buttons),
    h(
      "div.row",
      {},
      button("Take back", takeBack, { disabled: lastChoice < 0 }),
      button("Resign", resign, { disabled: ending !== null }),
      button("Download PGN", () => download(`spar-${look.name}.pgn`, pgn), {
        disabled: turns.length === 0,
      }),
    ),
  );
}

/** @returns {Promise<View>} */
export async function playView() {
  const looks = await allLooks();
  if (address.path[0] === "play") completeAddress(looks);
  const { query } = address;
  const now = moment();
  const [duel, start] = await Promise.all([duelOf(query), duelOf({ ...query, ...withMoves([]) })]);
  const look = looks.games.find(({ name }) => name === query.game) ?? looks.games[0];
  const level = wholeNumber(query.level, 1, looks.levels.length, looks.default_level);
  const person = query.side === "second" ? "second" : "first";
  if (now === moment()) {
    if (isInProgress(duel, person) && !savedGame(query)) saveGame(query, true);
    if (duel.ending === null && duel.mover !== person) haveEngineMove(level);
  }

  const steps = stepper(duel.turns.length, duel.turns.length);
  const shown = duel.turns.slice(0, steps.ply);
  const board = after(start.board, shown);
  const isTheirs =
    duel.ending === null && duel.mover === person && shown.length === duel.turns.length;
  const { take, pick } = handlersOf(duel);
  const stage = h(
    "div.pinned",
    {},
    h("p.caption.standing", { role: "status" }, standing(look, duel, person, steps.ply)),
    boardView(look, board, {
      last: shown.at(-1)?.path,
      isTurned: person === "second",
      marks: isTheirs ? marksOf(duel.legal_moves, now.hand) : {},
      pick: isTheirs ? pick : () => {},
    }),
    h(
      "div.row.choices",
      {},
      isTheirs && handChoices(look, board, duel.legal_moves, now.hand, take),
      !!now.remark && h("p.remark", { role: "alert" }, now.remark),
    ),
    towerList(look, board),
  );
  const content = h(
    "div.table-top",
    {},
    stage,
    h(
      "div.stacked",
      {},
      movesCard(look, duel, person, steps),
      setUpCard(looks, look, level, isInProgress(duel, person)),
      rulesCard(look, person),
    ),
  );
  return {
    title: look.title,
    content,
    keys: { ...steps.keys, Escape: () => take({ hand: EMPTY_HAND }) },
  };
}
