// One game, a ply at a time.
import { address, amend, href } from "./address.js";
import { ask, canAsk } from "./api.js";
import { after, boardView, colourOf, die, sideMark, towerList } from "./board.js";
import { download, h } from "./dom.js";
import { figure, pliesText, signed } from "./figures.js";
import { gameFilter, outcomeText, placeInList } from "./games.js";
import { moveList } from "./moves.js";
import { button, card, linkButton, note, warning } from "./parts.js";
import { scoreChart } from "./score_chart.js";
import { stepper } from "./steps.js";
import { workerLink } from "./workers.js";

/** @param {Look | undefined} look @param {Game} game @param {number} ply */
function turnText(look, game, ply) {
  const turn = game.turns?.[ply - 1];
  if (!turn) return h("p.caption", {}, "The start. Use the arrow keys to step through the game.");
  const { score, plies_to_end: plies, depth, milliseconds } = turn;
  const thoughts = [
    ply <= game.opening_plies && "part of the opening",
    score !== undefined &&
      (plies === undefined
        ? `its own score ${signed(score, 0)}`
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

/** From a filtered list, the next game is that list's. @param {Run} run @param {number} number */
async function neighbourLinks({ run, games }, number) {
  const filter = gameFilter();
  /** @param {number} other */
  const target = (other) =>
    other >= 0 &&
    other < games &&
    canAsk(`runs/${run}/games/${other}`) &&
    href(["runs", run, "games", other], placeInList());
  if (Object.keys(filter).length === 0)
    return [
      linkButton("Previous game", target(number - 1)),
      linkButton("Next game", target(number + 1)),
    ];
  /** @type {GameList} */
  const rest = await ask(`runs/${run}/games`, { query: { ...filter, from: `${number + 1}` } });
  const next = rest.games.find((game) => game.number > number);
  return [
    linkButton("Back to the list", href(["runs", run, "games"], placeInList())),
    linkButton("Next game", !!next && target(next.number)),
  ];
}

/** @param {Run} run @param {Look | undefined} look @param {Game} game @param {Child} moves */
async function gameCard(run, look, game, moves) {
  const { pgn } = game;
  return card(
    `Game ${figure(game.number)}: ${outcomeText(look, game)}`,
    h(
      "p.caption",
      {},
      sideMark(look, "first"),
      game.first,
      h("span.note", {}, "against"),
      sideMark(look, "second"),
      game.second,
      game.worker !== null && h("span.note", {}, "on ", workerLink(game.worker)),
    ),
    moves,
    h(
      "div.row",
      {},
      await neighbourLinks(run, game.number),
      pgn && button("Download PGN", () => download(`spar-${run.run}-game-${game.number}.pgn`, pgn)),
    ),
  );
}

/** @param {Run} run @param {Look | undefined} look @param {string} number @returns {Promise<Omit<View, "title">>} */
export async function gameView(run, look, number) {
  /** @type {Game} */
  const game = await ask(`runs/${run.run}/games/${number}`, { isLasting: true });
  const { turns, fault } = game;
  const evidence = fault.length > 0 && warning(fault[0], fault.slice(1));
  if (!turns)
    return {
      content: [
        evidence,
        await gameCard(run, look, game, note("Its moves are not in this report.")),
      ],
    };

  const { ply, go, keys, buttons } = stepper(turns.length, 0);
  const isTurned = !!address.query.turned;
  const board = game.board && after(game.board, turns.slice(0, ply));
  const stage =
    look && board
      ? boardView(look, board, { last: turns[ply - 1]?.path, isTurned })
      : card("No board", note("Only the engines know the rules of this game."), game.position);
  const turnBoard = board && button("Turn board", () => amend({ turned: isTurned ? "" : "1" }));
  const content = h(
    "div.table-top",
    {},
    h(
      "div.pinned",
      {},
      stage,
      h("div.row.steps", {}, buttons, turnBoard),
      turnText(look, game, ply),
      look && board && towerList(look, board),
    ),
    h(
      "div.stacked",
      {},
      await gameCard(
        run,
        look,
        game,
        moveList(look, turns, ply, { given: game.opening_plies, go }),
      ),
      scoreChart(look, game, ply, go),
    ),
  );
  return { content: [h("div.stacked", {}, evidence), content], keys };
}
