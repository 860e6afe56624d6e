// One game, a ply at a time.
import { address, amend, href, wholeNumber } from "./address.js";
import { ask, report } from "./api.js";
import { after, boardView, colourOf, die, sideMark, towerList } from "./board.js";
import { chart } from "./chart.js";
import { h } from "./dom.js";
import { figure, signed, spoken } from "./figures.js";
import { resultText } from "./games.js";
import { moveList } from "./moves.js";
import { button, card, linkButton, note, warning } from "./parts.js";

const WIDEST_SCORE = 1500;

/** @param {number} plies */
function pliesText(plies) {
  return `${plies} ${plies === 1 ? "ply" : "plies"}`;
}

/** @param {Look | undefined} look @param {Game} game @param {number} ply */
function turnText(look, game, ply) {
  const turn = game.turns[ply - 1];
  if (!turn) return h("p.caption", {}, "The start. Use the arrow keys to step through the game.");
  const { score, plies_to_end: plies, depth, milliseconds } = turn;
  const thoughts = [
    ply <= game.opening_plies && "part of the opening",
    score !== undefined &&
      (plies === undefined
        ? `score ${signed(score, 0)}`
        : `sees a ${score > 0 ? "win" : "loss"} in ${pliesText(plies)}`),
    !!depth && `depth ${depth}`,
    milliseconds !== undefined && `${figure(milliseconds)} ms`,
  ];
  return h(
    "p.caption",
    {},
    look && turn.face !== null && die(look, turn.face),
    h("strong", {}, `${colourOf(look, turn.mover)}: ${turn.label}`),
    h("span.note", {}, thoughts.filter(Boolean).join(", ")),
  );
}

/**
 * Large scores are drawn at the edge of the numbers, and forced wins beyond it.
 * @param {Look | undefined} look @param {Game} game @param {number} ply
 */
function scoreChart(look, game, ply) {
  const scored = game.turns.flatMap(({ mover, score, plies_to_end: plies }, i) =>
    score === undefined
      ? []
      : [{ x: i + 1, mover, plies, score: mover === "first" ? score : -score }],
  );
  if (scored.length === 0) return false;
  const sizes = scored.flatMap(({ score, plies }) => (plies === undefined ? Math.abs(score) : []));
  const widest = Math.min(Math.max(100, ...sizes), WIDEST_SCORE);
  const won = 1.25 * widest;
  /** @param {number} score */
  const winner = (score) => `${colourOf(look, score > 0 ? "first" : "second")} wins`;
  const series = /** @type {Side[]} */ (["first", "second"]).map((side) => ({
    name: `by ${colourOf(look, side)}`,
    points: scored
      .filter(({ mover }) => mover === side)
      .map(({ x, score, plies }) =>
        plies === undefined
          ? { x, y: Math.min(Math.max(score, -widest), widest), text: signed(score, 0) }
          : { x, y: Math.sign(score) * won, text: `${winner(score)} in ${pliesText(plies)}` },
      ),
  }));
  const hasWins = sizes.length < scored.length;
  const extremes = hasWins
    ? [-won, won].map((value) => ({ value, label: winner(value) }))
    : undefined;
  const edge = 1.05 * (hasWins ? won : widest);
  return card(
    `Scores for ${colourOf(look, "first")}`,
    chart({ label: "Scores", series, range: [-edge, edge], extremes, marker: ply }),
  );
}

/** @param {Run} run @param {Look | undefined} look @param {string} number */
export async function gameView(run, look, number) {
  /** @type {Game} */
  const game = await ask(`runs/${run.run}/games/${number}`);
  const plies = game.turns.length;
  // A held key may repeat before the page is drawn again.
  const now = () => wholeNumber(address.query.ply, 0, plies, 0);
  const ply = now();
  /** @param {number} target */
  const go = (target) => amend({ ply: `${Math.min(Math.max(target, 0), plies)}` });
  const keys = {
    Home: () => go(0),
    ArrowLeft: () => go(now() - 1),
    ArrowRight: () => go(now() + 1),
    End: () => go(plies),
  };
  /** @param {number} other */
  const target = (other) =>
    other >= (report?.first_game ?? 0) &&
    other < run.games &&
    href(["runs", run.run, "games", other]);
  const isTurned = !!address.query.turned;
  const board = game.board && after(game.board, game.turns.slice(0, ply));

  const steps = h(
    "div.row.steps",
    {},
    button("«", keys.Home, { "aria-label": "To the start", disabled: ply === 0 }),
    button("‹", keys.ArrowLeft, { "aria-label": "Back", disabled: ply === 0 }),
    button("›", keys.ArrowRight, { "aria-label": "Forward", disabled: ply === plies }),
    button("»", keys.End, { "aria-label": "To the end", disabled: ply === plies }),
    board && button("Turn board", () => amend({ turned: isTurned ? "" : "1" })),
  );
  const stage =
    look && board
      ? boardView(look, board, { last: game.turns[ply - 1]?.path, isTurned })
      : card("No board", note("Only the engines know the rules of this game."), game.position);
  const content = h(
    "div.table-top",
    {},
    h(
      "div.stacked",
      {},
      stage,
      steps,
      turnText(look, game, ply),
      look && board && towerList(look, board),
    ),
    h(
      "div.stacked",
      {},
      card(
        `Game ${figure(game.number)}: ${resultText(game.result)} by ${spoken(game.ending)}`,
        h(
          "p.caption",
          {},
          sideMark(look, "first"),
          game.first,
          h("span.note", {}, "against"),
          sideMark(look, "second"),
          game.second,
        ),
        game.fault.length > 0 && warning(game.fault[0], game.fault.slice(1)),
        moveList(look, game.turns, ply, { given: game.opening_plies, go }),
        h(
          "div.row",
          {},
          linkButton("Previous game", target(game.number - 1)),
          linkButton("Next game", target(game.number + 1)),
        ),
      ),
      scoreChart(look, game, ply),
    ),
  );
  return { content, keys };
}
