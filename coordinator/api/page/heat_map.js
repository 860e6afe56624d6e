// A table of weights, on the squares that they are for.
import { squaresOf } from "./board.js";
import { h } from "./dom.js";
import { rounded } from "./figures.js";

/**
 * Its colours are about its own mean, since only the differences within a table count.
 * @param {SquareTable} squareTable @param {(weight: string) => void} pick
 */
export function heatMap({ name, squares }, pick) {
  const values = Object.values(squares).map(([, value]) => value);
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  const widest = Math.max(...values.map((value) => Math.abs(value - mean))) || 1;
  const cells = squaresOf(8).map((square) => {
    if (!squares[square]) return h("span");
    const [own, value] = squares[square];
    const weight = `${name}_${own}`;
    const style = { "--heat": (value - mean) / widest };
    const attributes = { title: `${square}: ${weight}`, style, onclick: () => pick(weight) };
    return h("button.heat", attributes, rounded(value, 3));
  });
  return h("figure", {}, h("figcaption", {}, name), h("div.heat-map", {}, cells));
}
