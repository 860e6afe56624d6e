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
 * The hand after a pick, with its move once there is only one. A square that leads nowhere begins
 * anew, with as much of its tower as can move.
 * @param {Move[]} legal @param {Hand} hand @param {string} square
 * @returns {{hand: Hand, move?: Move}}
 */
export function pickSquare(legal, hand, square) {
  const longer = { ...hand, path: [...hand.path, square] };
  const onward = hand.path.length > 0 ? movesInHand(legal, longer) : [];
  if (onward.length === 1) return { hand: EMPTY_HAND, move: onward[0] };
  if (onward.length > 1) return { hand: longer };

  const from = legal.filter((move) => move.path[0] === square);
  if (from.length === 0 || hand.path[0] === square) return { hand: EMPTY_HAND };
  // A new piece is placed only by an empty hand, as only then is its square marked.
  if (from[0].path.length === 1)
    return { hand: EMPTY_HAND, move: hand.path.length === 0 ? from[0] : undefined };
  return { hand: { path: [square], lifted: Math.max(...from.map((move) => move.lifted)) } };
}

/** A class for each square that matters now. @param {Move[]} legal @param {Hand} hand */
export function marksOf(legal, hand) {
  /** @type {Record<string, string>} */
  const marks = {};
  for (const square of hand.path) marks[square] = "held";
  for (const { path } of movesInHand(legal, hand)) {
    const next = path[hand.path.length];
    if (next) marks[next] = hand.path.length > 0 || path.length === 1 ? "target" : "movable";
  }
  return marks;
}
