// Draws what the engine describes: towers of lettered pieces on squares. It knows no rules.
import { h } from "./dom.js";
import { beginDrag } from "./drag.js";

/** @param {Board} board @param {Turn[]} turns @returns {Board} */
export function after(board, turns) {
  const towers = Object.assign({}, board.towers, ...turns.map((turn) => turn.changes));
  return { size: board.size, towers };
}

/** @param {Look | undefined} look @param {Side} side */
export function colourOf(look, side) {
  if (!look) return side === "first" ? "First" : "Second";
  return side === look.black ? "Black" : "White";
}

/** From the top left, as the first player sits unless it is turned. @param {number} size */
export function squaresOf(size, isTurned = false) {
  const squares = Array.from(
    { length: size * size },
    (_, i) => `${"abcdefgh"[i % size]}${size - Math.floor(i / size)}`,
  );
  return isTurned ? squares.reverse() : squares;
}

/** @param {Look} look @param {string} letter */
function pieceOf(look, letter) {
  const colour = colourOf(look, letter === letter.toUpperCase() ? "first" : "second").toLowerCase();
  return { colour, ...look.pieces[letter.toUpperCase()] };
}

/** Otherwise some systems draw a pawn or an arrow as an emoji. @param {string} glyph */
function asText(glyph) {
  return glyph && `${glyph}\ufe0e`;
}

/** @param {Look} look @param {string} letter @param {Record<string, unknown>} [attributes] */
export function disc(look, letter, attributes = {}) {
  const { colour, glyph } = pieceOf(look, letter);
  return h(`span.disc.${colour}`, attributes, asText(glyph));
}

/** @param {Look | undefined} look @param {Side} side */
export function sideMark(look, side) {
  const title = colourOf(look, side);
  return h(`span.disc.mark.${title === "Black" || title === "Second" ? "black" : "white"}`, {
    title,
  });
}

/** @param {Look} look @param {string} face */
export function die(look, face) {
  const { glyph, meaning } = look.faces[face] ?? { glyph: face, meaning: face };
  return h(
    "span.die",
    { title: meaning, role: "img", "aria-label": `die: ${meaning}` },
    asText(glyph),
  );
}

/** @param {Look} look @param {string} letters */
function towerText(look, letters) {
  return [...letters]
    .map((letter) => pieceOf(look, letter))
    .map(({ colour, meaning }) => `${colour} ${meaning}`)
    .join(" on ");
}

/** @param {Look} look @param {string} letters Top first. */
function stack(look, letters) {
  const height = letters.length;
  const step = Math.min(9, 24 / Math.max(height - 1, 1));
  const discs = [...letters].reverse().map((letter, layer) => {
    const rise = (layer - (height - 1) / 2) * step;
    return disc(look, letter, { style: { "--rise": `${rise}%` } });
  });
  return [discs, height > 1 && h("span.height", {}, height)];
}

/** @param {string[]} squares @param {number} size @param {string[]} path */
function trail(squares, size, path) {
  const points = path
    .map((square) => squares.indexOf(square))
    .map((i) => [(i % size) + 0.5, Math.floor(i / size) + 0.5]);
  return h(
    "svg.trail",
    { viewBox: `0 0 ${size} ${size}` },
    points.length > 1 && [
      h("polyline", { points: points.join(" ") }),
      h("circle", { cx: points[0][0], cy: points[0][1], r: 0.11 }),
    ],
  );
}

/**
 * @param {Look} look
 * @param {Board} board
 * @param {{last?: string[], isTurned?: boolean, marks?: Record<string, string>,
 *   pick?: PickSquare}} options `last` is the path of a move to show, and `marks` has
 *   a class for some squares.
 */
export function boardView(look, { size, towers }, { last = [], isTurned, marks = {}, pick }) {
  const squares = squaresOf(size, isTurned);
  const cells = squares.map((square, i) => {
    const isGap = towers[square] === "-";
    const letters = isGap ? "" : (towers[square] ?? "");
    const shade = isGap ? "gap" : ((i % size) + Math.floor(i / size)) % 2 === 0 ? "light" : "dark";
    const title = letters ? `${square}: ${towerText(look, letters)}` : square;
    const classes = `square.${shade}.${marks[square] ?? ""}.${last.includes(square) ? "last" : ""}`;
    const pickable = pick && {
      onclick: () => pick(square, "click"),
      onpointerdown: (/** @type {PointerEvent} */ event) => beginDrag(event, pick),
      "aria-label": title,
      tabindex: marks[square] ? 0 : -1,
    };
    return h(
      `${pick ? "button" : "div"}.${classes}`,
      { "data-square": square, "data-tower": letters, title, ...pickable },
      i % size === 0 && h("span.rank", {}, square[1]),
      i >= size * (size - 1) && h("span.file", {}, square[0]),
      stack(look, letters),
    );
  });
  return h("div.board", { style: { "--size": size } }, cells, trail(squares, size, last));
}

/** What each tower holds, which a board cannot show. @param {Look} look @param {Board} board */
export function towerList(look, { size, towers }) {
  const entries = squaresOf(size)
    .filter((square) => towers[square]?.length > 1)
    .map((square) =>
      h(
        "li",
        { title: towerText(look, towers[square]) },
        square,
        [...towers[square]].map((letter) => disc(look, letter)),
      ),
    );
  return h("ul.towers", { "aria-label": "Towers, top first" }, entries);
}
