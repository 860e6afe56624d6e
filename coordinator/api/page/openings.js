// The explorer of a run's openings. The address has the `line` whose moves are listed, perhaps a
// `move` of them that is chosen but leads no further, and the `face` of the die.
import { address, amend, href } from "./address.js";
import { ask } from "./api.js";
import { after, boardView, colourOf, die, towerList } from "./board.js";
import { h } from "./dom.js";
import { NONE, figure, percent } from "./figures.js";
import { button, card, note, table, tiles } from "./parts.js";

/** @param {Figure} firstScore @param {Side} side */
function scoreFor(firstScore, side) {
  return firstScore === null || side === "first" ? firstScore : 1 - firstScore;
}

/** What a move that ends the game scores for its mover. @param {OpeningMove} move */
function certainScore({ result, turn }) {
  return scoreFor({ "1-0": 1, "1/2-1/2": 0.5, "0-1": 0 }[result] ?? null, turn.mover);
}

/**
 * Wins at once come first, and losses at once last. The rest go by the least that they score.
 * @param {OpeningMove} move
 */
function merit(move) {
  if (certainScore(move) === 1) return 2;
  if (certainScore(move) === 0) return -3;
  const score = scoreFor(move.first_score, move.turn.mover);
  return score === null ? -2 : score - (move.first_score95 ?? 1);
}

/** A score from too few games for an interval would pass for a fact. @param {OpeningMove} move */
function scoreCells(move) {
  const certain = certainScore(move);
  if (certain !== null) return [["loses", "draws", "wins"][2 * certain], percent(certain)];
  if (move.first_score95 === null) return [h("span.note", {}, "too few games"), NONE];
  const { mover } = move.turn;
  return [
    percent(scoreFor(move.first_score, mover), move.first_score95),
    percent(scoreFor(move.best_play, mover)),
  ];
}

/** The mover's wins come first, and their score's interval lies over it. @param {Look} look @param {OpeningMove} move */
function outcomeBar(look, move) {
  const { mover } = move.turn;
  /** @type {[string, number][]} */
  const parts = [
    [colourOf(look, "first"), move.first_wins],
    ["Draw", move.draws],
    [colourOf(look, "second"), move.second_wins],
  ];
  if (mover === "second") parts.reverse();
  const [score, half] = [scoreFor(move.first_score, mover), move.first_score95];
  const interval =
    score !== null &&
    half !== null &&
    h("span.interval", {
      style: {
        left: `${100 * Math.max(score - half, 0)}%`,
        right: `${100 * Math.max(1 - score - half, 0)}%`,
      },
    });
  return h(
    "div.outcomes",
    { title: parts.map(([name, games]) => `${name} ${figure(games)}`).join(", ") },
    parts.map(([name, games]) =>
      h(`span.${name.toLowerCase()}`, { style: { "flex-grow": games } }),
    ),
    interval,
  );
}

/** @param {Run} run @param {Look} look @param {string} line @param {OpeningMove[]} moves */
function moveTable(run, look, line, moves) {
  const ranked = moves.toSorted((a, b) => merit(b) - merit(a));
  const targets = ranked.map(({ next, turn, same_as, moves: turns }) =>
    href(
      ["runs", run.run],
      next === null
        ? { line, face: turn.face ?? "", move: turn.move }
        : { line: next, via: same_as ? turns.join(" ") : "" },
    ),
  );
  const rows = ranked.map((move, row) => [
    [
      h("a", { href: targets[row] }, move.turn.label),
      move.mirrors.length > 0 &&
        h("span.note", { title: `Also ${move.mirrors.join(", ")}` }, ` +${move.mirrors.length}`),
    ],
    figure(move.games),
    outcomeBar(look, move),
    ...scoreCells(move),
  ]);
  return table(
    [
      ["Move", "whole"],
      ["Games", "number.wide"],
      ["Won, drawn, lost", "fills"],
      ["Score", "number"],
      ["Best play", "number.wide"],
    ],
    rows,
    (row) => ({
      onclick: () => (location.hash = targets[row]),
      "data-link": true,
      "aria-current": ranked[row].turn.move === address.query.move && "true",
    }),
  );
}

/** @param {Run} run @param {Look} look @param {OpeningPosition} position @param {OpeningMove} [chosen] */
function crumbs(run, look, { line, turns }, chosen) {
  const words = line.split(" ");
  /** @param {Turn} turn */
  const label = (turn) => [turn.face !== null && die(look, turn.face), turn.label];
  /** @param {number} plies */
  const target = (plies) => href(["runs", run.run], { line: words.slice(0, plies).join(" ") });
  return h(
    "nav.crumbs",
    { "aria-label": "Line" },
    h("a", { href: target(0) }, "Start"),
    turns.map((turn, i) => h("a", { href: target(i + 1) }, label(turn))),
    chosen && h("span", {}, label(chosen.turn)),
  );
}

/** @param {Run} run @param {Look} look */
export async function openingsView(run, look) {
  const line = address.query.line ?? "";
  /** @type {OpeningPosition} */
  const position = await ask(`runs/${run.run}/openings`, { query: { line } });
  const faces = [...new Set(position.branches.flatMap(({ turn }) => turn.face ?? []))];
  const face = faces.find((each) => each === address.query.face) ?? faces[0] ?? null;
  const moves = position.branches.filter(({ turn }) => turn.face === face);
  const chosen = moves.find(({ turn }) => turn.move === address.query.move);
  const board = after(position.board, chosen ? [chosen.turn] : []);
  const last = (chosen?.turn ?? position.turns.at(-1))?.path;
  const rolls = faces.map((each) =>
    button(die(look, each), () => amend({ face: each, move: "" }), {
      "aria-pressed": `${each === face}`,
    }),
  );
  const start = run.start;
  return [
    start &&
      tiles([
        [
          `${colourOf(look, "first")} scores`,
          percent(start.first_score, start.first_score95),
          "over all lines",
        ],
        ["With best play", percent(start.best_play), "within these lines"],
        ["Draws", percent(start.draw_rate)],
        ["Plies a game", start.mean_plies === null ? NONE : figure(start.mean_plies, 1)],
      ]),
    h(
      "div.table-top",
      {},
      h(
        "div.pinned",
        {},
        crumbs(run, look, position, chosen),
        address.query.via &&
          note(`${address.query.via} leads to this position, or to its mirror image.`),
        boardView(look, board, { last }),
        towerList(look, board),
      ),
      card(
        `${colourOf(look, moves[0].turn.mover)} to move`,
        faces.length > 0 && h("div.row", {}, "After a roll of", rolls),
        moveTable(run, look, line, moves),
        note(
          "Scores are the mover's, with 95% intervals, and moves are ranked by the low end. ",
          "+N counts a move's mirror images. ",
          `In these games ${run.continuation}.`,
        ),
      ),
    ),
  ];
}
