// The explorer of a run's openings. The address has the `line` whose moves are listed, perhaps from
// a `position` that was looked up, and the `face` of the die. A report does not hold every position,
// so there a `move` that leads no further is only shown.
import { address, href, redraw } from "./address.js";
import { Refusal, ask, canAsk } from "./api.js";
import { after, boardView, colourOf, die, towerList } from "./board.js";
import { askFor, h } from "./dom.js";
import { NONE, counted, figure, percent } from "./figures.js";
import { resultText } from "./games.js";
import { EMPTY_HAND, marksOf, pickSquare } from "./hand.js";
import { handChoices } from "./hand_choices.js";
import { moveTable, rollList } from "./opening_moves.js";
import { card, linkButton, note, tiles, warning } from "./parts.js";
import { report } from "./report.js";

// The hand means nothing at another address.
let holding = { at: "", hand: EMPTY_HAND };

/** @param {{face: string | null, move: string}[]} turns */
function lineOf(turns) {
  return turns.map(({ face, move }) => (face === null ? move : `${face}/${move}`)).join(" ");
}

/** @param {Run} run @param {string} line @param {Record<string, string>} [more] */
function linkTo(run, line, more = {}) {
  const { position = "", face = "", sort = "" } = address.query;
  return href(["runs", run.run], { position, line, face, sort, ...more });
}

/** @param {Run} run @param {string} line */
function gamesLink(run, line) {
  return (
    !report && href(["runs", run.run, "games"], { position: address.query.position ?? "", line })
  );
}

/** @param {Run} run @param {OpeningPosition} position @returns {MoveLinks} */
function moveLinks(run, { line, last }) {
  return {
    name: last?.name,
    move: ({ next, turn, moves }) =>
      report && next === null
        ? linkTo(run, line, { face: turn.face ?? "", move: turn.move })
        : linkTo(run, moves.join(" ")),
    games: ({ moves }) => gamesLink(run, moves.join(" ")),
  };
}

/** @param {Look} look @param {Turn} turn */
function turnLabel(look, turn) {
  return [turn.face !== null && die(look, turn.face), turn.label];
}

/** Going back opens the roll that was taken. @param {Run} run @param {Look} look @param {OpeningPosition} position @param {OpeningMove} [chosen] */
function crumbs(run, look, { start_turns, turns }, chosen) {
  /** @param {number} plies */
  const target = (plies) =>
    linkTo(
      run,
      lineOf(turns.slice(0, plies)),
      turns[plies]?.face ? { face: turns[plies].face } : {},
    );
  return h(
    "nav.crumbs",
    { "aria-label": "Line" },
    start_turns.map((turn) => h("span.note", {}, turnLabel(look, turn))),
    h("a", { href: address.query.position ? href(["runs", run.run]) : target(0) }, "Start"),
    address.query.position && h("a", { href: target(0) }, "Position"),
    turns.map((turn, i) => h("a", { href: target(i + 1) }, turnLabel(look, turn))),
    chosen && h("span", {}, turnLabel(look, chosen.turn)),
  );
}

/** @param {Run} run @param {Look} look @param {OpeningPosition} position */
function mainLine(run, look, { turns, main_line }) {
  const links = main_line.map((turn, i) => {
    const line = lineOf([...turns, ...main_line.slice(0, i + 1)]);
    return h("a", { href: hasPosition(run, line) && linkTo(run, line) }, turnLabel(look, turn));
  });
  const title = run.tree === "observed" ? "Most played" : "Main line";
  return (
    links.length > 0 && h("nav.crumbs", { "aria-label": title }, h("strong", {}, title), links)
  );
}

/** @param {Run} run @param {string} line */
function hasPosition(run, line) {
  return canAsk(`runs/${run.run}/openings`, { line });
}

/** The games and the name of the position. @param {Run} run @param {OpeningPosition} position @param {OpeningMove} [chosen] */
function caption(run, { line, last, branches }, chosen) {
  const entry = chosen ?? last;
  const isStart = line === "" && !address.query.position;
  const onward = branches.reduce((sum, move) => sum + (move.played ?? move.games), 0);
  const games = entry?.games ?? (isStart ? run.games : onward);
  return h(
    "p.caption",
    {},
    games > 0 && h("a", { href: gamesLink(run, line) }, counted(games, "game")),
    entry?.name && h("span", {}, [entry.eco, entry.name].filter(Boolean).join(" ")),
  );
}

/** @param {Run} run @param {Look} look @param {OpeningPosition} position @param {string | null} face @param {OpeningMove} [chosen] */
function boardPart(run, look, position, face, chosen) {
  const { start_turns, turns, branches } = position;
  const board = after(position.board, chosen ? [chosen.turn] : []);
  const moves = position.legal_moves ?? branches.map(({ turn }) => turn);
  const legal = chosen ? [] : moves.filter((move) => move.face === face);
  const at = linkTo(run, position.line);
  const inHand = () => (holding.at === at ? holding.hand : EMPTY_HAND);
  const hand = inHand();
  /** @param {Picked} picked */
  const take = ({ hand: held, move }) => {
    holding = { at, hand: held };
    if (!move) return redraw();
    const branch = branches.find(({ turn }) => turn.face === face && turn.move === move.move);
    location.hash = branch
      ? moveLinks(run, position).move(branch)
      : linkTo(run, lineOf([...turns, { face, move: move.move }]));
  };
  return [
    boardView(look, board, {
      last: (chosen?.turn ?? turns.at(-1) ?? start_turns.at(-1))?.path,
      marks: marksOf(legal, hand),
      pick: (square, how) => take(pickSquare(legal, inHand(), square, how)),
    }),
    h("div.row", {}, caption(run, position, chosen), handChoices(look, board, legal, hand, take)),
    towerList(look, board),
  ];
}

/** @param {Run} run */
function legend(run) {
  const ofGrown = [
    "Games went to the moves that looked best, so a lucky move's own games flatter it. Scores are therefore from fresh games, which had no say in that choice; with under 20, a move is unconfirmed. ",
    "Best play is the estimate that made the choice: what the mover can expect, by the results and the engine's scores.",
  ];
  const ofOthers = [
    `Best play is what the mover gets if both sides instead pick their best moves up to ply ${run.plies}. `,
    "It discounts scores from few games, since the highest of those is mostly luck.",
  ];
  return [
    note(
      `Scores are the mover's, with 95% intervals, when ${run.continuation}. `,
      run.tree === "full" && "Moves are ranked by the low end. ",
      run.tree === "observed" &&
        "A move's games are all that reached its position, also by other lines; fewer may have played the move itself. ",
      "The main move is bold, and +N counts mirror images.",
    ),
    note(run.tree === "grown" ? ofGrown : ofOthers),
  ];
}

/** A position has ranks, and a turn at most a face before its "/". @param {Run} run */
function lookUp(run) {
  const field = { placeholder: "Moves or a position", "aria-label": "Moves or a position" };
  return askFor(field, "Look up", (text) => {
    const key = /^\S+\/\S+\//.test(text) ? "position" : "line";
    location.hash = href(["runs", run.run], { [key]: text });
  });
}

/** @param {Run} run @param {Look} look @param {LineValue} start */
function overview(run, look, start) {
  const isGrown = run.tree === "grown";
  return tiles([
    [
      `${colourOf(look, "first")} scores`,
      percent(start.first_score, start.first_score95),
      isGrown
        ? `from the start, in ${counted(start.fresh_games ?? 0, "fresh game")}`
        : "over all lines",
    ],
    !isGrown && ["With best play", percent(start.best_play), "within these lines"],
    ["Draws", percent(start.draw_rate)],
    ["Plies a game", start.mean_plies === null ? NONE : figure(start.mean_plies, 1)],
  ]);
}

/** @param {Run} run @param {Look} look */
export async function openingsView(run, look) {
  const { position: from, line = "" } = address.query;
  /** @type {OpeningPosition} */
  let position;
  try {
    position = await ask(`runs/${run.run}/openings`, {
      query: from ? { position: from, line } : { line },
    });
  } catch (error) {
    if (!(error instanceof Refusal) || error.status !== 404) throw error;
    const back = linkButton("Back to the start", href(["runs", run.run]));
    return [warning(error.message), h("div.row.spread", {}, back, !report && lookUp(run))];
  }
  const { branches, result } = position;
  const rolled = position.legal_moves ?? branches.map(({ turn }) => turn);
  const faces = [...new Set(rolled.flatMap(({ face }) => face ?? []))];
  const face =
    faces.find((each) => each === address.query.face) ??
    position.main_line[0]?.face ??
    faces[0] ??
    null;
  const moves = branches.filter(({ turn }) => turn.face === face);
  const chosen = moves.find(({ turn }) => turn.move === address.query.move);
  const links = moveLinks(run, position);
  return [
    run.start && overview(run, look, run.start),
    h("div.row.spread", {}, crumbs(run, look, position, chosen), !report && lookUp(run)),
    h(
      "div.table-top",
      {},
      h("div.pinned", {}, boardPart(run, look, position, face, chosen)),
      card(
        result === "*"
          ? `${colourOf(look, position.mover)} to move`
          : `The game ends ${resultText(result)}`,
        mainLine(run, look, position),
        faces.length > 0 && rollList(look, branches, faces, face, links),
        moves.length > 0
          ? [moveTable(run, look, moves, links), legend(run)]
          : result === "*" &&
              note("The tree has no moves from here. One on the board may lead back into it."),
      ),
    ),
  ];
}
