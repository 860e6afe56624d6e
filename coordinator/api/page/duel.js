// The course of a game against the engine. The whole game is in the address; the server keeps nothing.
import { address, amend, redraw } from "./address.js";
import { ask, call } from "./api.js";
import { EMPTY_HAND, pickSquare } from "./hand.js";
import { saveGame } from "./saved_games.js";

/** @param {Record<string, string>} query */
function requestOf({ game, side, seed, moves = "", resigned }) {
  return { game, side, seed: Number(seed), moves, resigned: !!resigned };
}

/** @param {Record<string, string>} query @returns {Promise<Duel>} */
export function duelOf(query) {
  return ask("play", { body: requestOf(query), isLasting: true });
}

/** Whether the person has a game to lose. @param {Duel} duel @param {string} side */
export function isInProgress({ ending, turns }, side) {
  return ending === null && turns.some(({ mover }) => mover === side);
}

const NEW_MOMENT = {
  key: "",
  hand: EMPTY_HAND,
  stuck: "",
  remark: "",
  isSending: false,
  isThinking: false,
  isUnsaved: false,
};
let latest = NEW_MOMENT;

/** What holds for one moment of one game, and means nothing at any other. */
export function moment() {
  const key = JSON.stringify([address.path, requestOf(address.query)]);
  if (latest.key !== key) latest = { ...NEW_MOMENT, key };
  return latest;
}

/** @param {Move[]} moves */
export function withMoves(moves) {
  return { moves: moves.map(({ move }) => move).join(" "), resigned: "" };
}

/**
 * Nothing counts until the server has taken it, so the board never lags behind the game.
 * @param {Record<string, string>} changes @param {string} failure
 */
export async function advance(changes, failure) {
  const now = Object.assign(moment(), { hand: EMPTY_HAND, remark: "", isSending: true });
  const query = { ...address.query, ...changes };
  try {
    redraw();
    const duel = await duelOf(query);
    if (now !== moment()) return;
    const isSaved = isInProgress(duel, query.side);
    saveGame(query, isSaved, address.query);
    amend({ ...changes, ply: "" });
    moment().isUnsaved = !isSaved;
  } catch (error) {
    now.remark = `${failure}: ${/** @type {Error} */ (error).message}.`;
    redraw();
  } finally {
    now.isSending = false;
  }
}

/** It waits a little, so that the person sees their own move land. @param {number} level */
export async function haveEngineMove(level) {
  const now = moment();
  if (now.isThinking) return;
  now.isThinking = true;
  const failure = "The engine has not moved";
  try {
    const pause = new Promise((resolve) => setTimeout(resolve, 350));
    const [duel] = await Promise.all([
      call("play", { ...requestOf(address.query), level }, 30),
      pause,
    ]);
    if (now === moment() && !now.isSending) await advance(withMoves(duel.turns), failure);
  } catch (error) {
    now.remark = `${failure}: ${/** @type {Error} */ (error).message}.`;
    redraw();
  }
  // The next drawing after this tries again.
  setTimeout(() => (now.isThinking = false), 1500);
}

/** @param {string[]} attempt The squares of a move that is not legal. */
async function explain(attempt) {
  const now = moment();
  now.remark = await call("play", { ...requestOf(address.query), attempt }).then(
    ({ refusal }) => refusal ?? "Only another number of pieces may go there.",
    () => "That is no legal move.",
  );
  redraw();
}

/** The two ways for the person to enter a move at this moment. @param {Duel} duel */
export function handlersOf({ turns, legal_moves: legal, board, mover }) {
  const now = moment();
  /** @param {string} square */
  const isOwn = (square) =>
    (mover === "first" ? /^[A-Z]/ : /^[a-z]/).test(board.towers[square] ?? "");
  /** @param {Picked} picked */
  const take = ({ hand, move, refused }) => {
    if (now !== moment() || now.isSending) return;
    if (move) return void advance(withMoves([...turns, move]), "Your move was not played");
    const isNewPiece = legal.some(({ path }) => path.length === 1 && path[0] === refused?.at(-1));
    // A piece that cannot move is never held, but the next click is still where it was to go.
    const begun = refused?.length === 1 && now.stuck && !isOwn(refused[0]) ? [now.stuck] : [];
    Object.assign(now, {
      hand,
      stuck: refused?.length === 1 && isOwn(refused[0]) ? refused[0] : "",
      remark: isNewPiece ? "To add a piece there, pick that square alone." : "",
    });
    if (refused && !isNewPiece) explain([...begun, ...refused]);
    redraw();
  };
  /** @type {PickSquare} */
  const pick = (square, how) => take(pickSquare(legal, now.hand, square, how));
  return { take, pick };
}
