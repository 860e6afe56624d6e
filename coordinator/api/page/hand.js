// Narrows the engine's legal moves down to one, as a person picks squares.

/** @type {Hand} */
export const EMPTY_HAND = { path: [], lifted: 0 };

/** Those that are still possible. @param {Move[]} legal @param {Hand} hand */
export function movesInHand(legal, { path, lifted }) {
  return legal.filter(
    (move) =>
      path.length === 0 ||
      (move.lifted === lifted && path.every((square, i) => move.path[i] === square)),
  );
}

/** How many pieces may be lifted from the chosen square. @param {Move[]} legal @param {Hand} hand */
export function liftsOf(legal, { path }) {
  const lifts = legal.filter((move) => move.path[0] === path[0]).map((move) => move.lifted);
  return [...new Set(lifts)].sort((a, b) => a - b);
}

/**
 * The hand after a pick, with its move once there is only one. A click on a square that leads nowhere
 * begins anew there, with as much of its tower as can move; where nothing can, the pick is refused.
 * @param {Move[]} legal @param {Hand} hand @param {string} square @param {Gesture} [how]
 * @returns {Picked}
 */
export function pickSquare(legal, hand, square, how = "click") {
  if (how === "lift") return pickSquare(legal, EMPTY_HAND, square);
  const longer = { ...hand, path: [...hand.path, square] };
  const held = hand.path.length > 0 ? movesInHand(legal, hand) : [];
  const onward = movesInHand(held, longer);
  if (onward.length > 1) return { hand: longer };
  // The end of several jumps is enough, if only one way leads there.
  const ending = onward.length > 0 ? onward : held.filter(({ path }) => path.at(-1) === square);
  if (hand.path[0] === square && onward.length === 0) return { hand: EMPTY_HAND };
  if (ending.length === 1) return { hand: EMPTY_HAND, move: ending[0] };

  const from = legal.filter((move) => move.path[0] === square);
  // A new piece is placed only by an empty hand, as only then is its square marked.
  const isNewPiece = from[0]?.path.length === 1;
  if (isNewPiece && hand.path.length === 0) return { hand: EMPTY_HAND, move: from[0] };
  if (from.length === 0 || isNewPiece || how === "drop")
    return { hand: EMPTY_HAND, refused: longer.path };
  return { hand: { path: [square], lifted: Math.max(...from.map((move) => move.lifted)) } };
}

/** A class for each square that matters now. @param {Move[]} legal @param {Hand} hand */
export function marksOf(legal, hand) {
  /** @type {Record<string, string>} */
  const marks = {};
  for (const { path } of hand.path.length > 0 ? legal : [])
    if (path.length > 1) marks[path[0]] = "other";
  for (const square of hand.path) marks[square] = "held";
  for (const { path } of movesInHand(legal, hand)) {
    const next = path[hand.path.length];
    if (next) marks[next] = hand.path.length > 0 || path.length === 1 ? "target" : "movable";
  }
  return marks;
}
