// A table of weights, on the squares that they are for.
import { squaresOf } from "./board.js";
import { h } from "./dom.js";
import { rounded } from "./figures.js";

/**
 * Its colours are about its own mean, since only the differences within a table count.
 * @param {SquareTable} squareTable @param {Record<string, number>} weights
 * @param {(weight: string) => void} pick
 */
export function heatMap({ name, squares }, weights, pick) {
  const values = Object.values(squares).map((weight) => weights[weight]);
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  const widest = Math.max(...values.map((value) => Math.abs(value - mean))) || 1;
  const cells = squaresOf(8).map((square) => {
    const weight = squares[square];
    if (!weight) return h("span");
    const style = { "--heat": (weights[weight] - mean) / widest };
    const attributes = { title: `${square}: ${weight}`, style, onclick: () => pick(weight) };
    return h("button.heat", attributes, rounded(weights[weight], 3));
  });
  return h("figure", {}, h("figcaption", {}, name), h("div.heat-map", {}, cells));
}
