// What the two players thought of a game, move by move.
import { colourOf } from "./board.js";
import { chart } from "./chart.js";
import { pliesText, signed } from "./figures.js";
import { moveNumber } from "./moves.js";
import { card, note } from "./parts.js";

const LEVELS = [100, 300, 1000, 3000];

/** About even below 50, and logarithmic above, so that a decided end does not flatten the rest. @param {number} score */
function heightOf(score) {
  return Math.sign(score) * Math.log1p(Math.min(Math.abs(score), Math.max(...LEVELS)) / 50);
}

/**
 * Forced wins are drawn beyond the numbers.
 * @param {Look | undefined} look @param {Game} game @param {number} ply @param {(ply: number) => void} go
 */
export function scoreChart(look, game, ply, go) {
  const { turns = [] } = game;
  const scored = turns.flatMap(({ mover, label, score, plies_to_end: plies }, i) => {
    const x = moveNumber(turns, i + 1);
    const title = `${Math.floor(x)}${mover === "first" ? "." : "…"} ${label}`;
    return score === undefined
      ? []
      : [{ x, title, mover, plies, score: mover === "first" ? score : -score }];
  });
  if (scored.length === 0) return false;
  const sizes = scored.flatMap(({ score, plies }) => (plies === undefined ? Math.abs(score) : []));
  const widest = heightOf(Math.max(LEVELS[0], ...sizes));
  const won = 1.25 * widest;
  /** @param {number} score */
  const winner = (score) => `${colourOf(look, score > 0 ? "first" : "second")} wins`;
  const series = /** @type {Side[]} */ (["first", "second"]).map((side) => ({
    name: `${game[side]} (${colourOf(look, side)})`,
    points: scored
      .filter(({ mover }) => mover === side)
      .map(({ x, title, score, plies }) =>
        plies === undefined
          ? { x, title, y: heightOf(score), text: signed(score, 0) }
          : {
              x,
              title,
              y: Math.sign(score) * won,
              text: `${winner(score)} in ${pliesText(plies)}`,
            },
      ),
  }));
  const hasWins = sizes.length < scored.length;
  const levels = [
    ...[0, ...LEVELS.flatMap((level) => [level, -level])]
      .map((level) => ({ value: heightOf(level), label: signed(level, 0) }))
      .filter(({ value }) => Math.abs(value) <= widest),
    ...(hasWins ? [-won, won] : []).map((value) => ({ value, label: winner(value) })),
  ].sort((a, b) => a.value - b.value);
  const edge = 1.05 * (hasWins ? won : widest);
  return card(
    "Scores",
    chart({
      label: "Scores",
      series,
      x: "move",
      range: [-edge, edge],
      levels,
      marker: moveNumber(turns, ply),
      pick: (x) => go(2 * (x - moveNumber(turns, 0))),
    }),
    note(
      `Each line is one player's own score. Above zero, it has ${colourOf(look, "first")} ahead. `,
      "Choose a point to go to its move.",
    ),
  );
}
