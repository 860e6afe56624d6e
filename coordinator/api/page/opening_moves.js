// The tables of the moves from a position of the explorer. The address may name the column to `sort`
// by, with a "-" before it for the reverse order.
import { address, amend } from "./address.js";
import { colourOf, die } from "./board.js";
import { h } from "./dom.js";
import { figure, percent } from "./figures.js";
import { button, table } from "./parts.js";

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
function lowestLikelyScore(move) {
  if (certainScore(move) === 1) return 2;
  if (certainScore(move) === 0) return -3;
  const score = scoreFor(move.first_score, move.turn.mover);
  return score === null ? -2 : score - (move.first_score95 ?? 1);
}

/** A score from too few games for an interval would pass for a fact. @param {OpeningMove} move */
function shownScore(move) {
  return move.first_score95 === null ? null : scoreFor(move.first_score, move.turn.mover);
}

/** @param {OpeningMove} move */
function scoreCell(move) {
  const certain = certainScore(move);
  if (certain !== null) return ["loses", "draws", "wins"][2 * certain];
  if (move.first_score95 !== null) return percent(shownScore(move), move.first_score95);
  return h("span.note", {}, move.fresh_games === undefined ? "too few games" : "unconfirmed");
}

/** @param {OpeningMove} move */
function bestPlay(move) {
  const isKnown = move.first_score95 !== null || move.fresh_games !== undefined;
  return certainScore(move) ?? (isKnown ? scoreFor(move.best_play, move.turn.mover) : null);
}

/** @param {OpeningMove} move */
function gamesOf(move) {
  return move.played ?? move.games;
}

/** The mover's share of wins. @param {OpeningMove} move */
function winRate({ first_wins, second_wins, games, turn }) {
  return games === 0 ? null : (turn.mover === "first" ? first_wins : second_wins) / games;
}

/** The mover's wins come first, and the score's interval lies over it, if that is of the same games. @param {Look} look @param {OpeningMove} move */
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
    move.fresh_games === undefined &&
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

/** Without the parts that the position's name begins with too. @param {string} name */
function shortName(name, before = "") {
  const [parts, shared] = [name, before].map((each) => each.split(/(?<=[:,]) /));
  const bare = (part = "") => part.replace(/[:,]$/, "");
  const first = parts.findIndex((part, i) => bare(part) !== bare(shared[i]));
  return parts.slice(first).join(" ");
}

/** @param {Look} look @param {MoveLinks} links @returns {MoveColumn[]} */
function columnsOf(look, links) {
  return [
    {
      key: "move",
      title: "Move",
      classes: "whole",
      value: (move) => move.turn.label,
      cell: (move) => [
        h(move.main ? "a.main" : "a", { href: links.move(move) }, move.turn.label),
        move.mirrors.length > 0 &&
          h("span.note", { title: `Also ${move.mirrors.join(", ")}` }, ` +${move.mirrors.length}`),
        move.name !== undefined &&
          move.name !== links.name &&
          h(
            "div.note.opening-name",
            { title: move.name },
            [move.eco, shortName(move.name, links.name)].filter(Boolean).join(" "),
          ),
      ],
    },
    {
      key: "games",
      title: "Games",
      classes: "number",
      value: (move) => move.games,
      cell: (move) => [
        h("a", { href: move.games > 0 && links.games(move) }, figure(move.games)),
        gamesOf(move) < move.games && h("div.note", {}, `${figure(gamesOf(move))} played`),
      ],
    },
    {
      key: "wins",
      title: "Won, drawn, lost",
      classes: "fills.wide",
      value: winRate,
      cell: (move) => outcomeBar(look, move),
    },
    {
      key: "score",
      title: "Score",
      classes: "number",
      value: (move) => certainScore(move) ?? shownScore(move),
      cell: (move) => [
        scoreCell(move),
        Boolean(move.fresh_games) && h("div.note", {}, `${figure(move.fresh_games ?? 0)} fresh`),
      ],
    },
    {
      key: "best",
      title: "Best play",
      classes: "number",
      value: bestPlay,
      cell: (move) => percent(bestPlay(move)),
    },
  ];
}

/** Moves without a value come last either way. @param {OpeningMove[]} moves @param {MoveColumn} column @param {number} sign */
function sortedBy(moves, { value }, sign) {
  return moves.toSorted((a, b) => {
    const [x, y] = [value(a), value(b)];
    if (x === null || y === null) return Number(x === null) - Number(y === null);
    return sign * (typeof x === "string" ? x.localeCompare(`${y}`, "en") : Number(y) - x);
  });
}

/** @param {Run} run @param {OpeningMove[]} moves */
function inUsualOrder(run, moves) {
  return run.tree === "full"
    ? moves.toSorted((a, b) => lowestLikelyScore(b) - lowestLikelyScore(a))
    : moves.toSorted((a, b) => Number(b.main) - Number(a.main) || gamesOf(b) - gamesOf(a));
}

/** A click anywhere in a row but on another link. @param {string} target */
function rowLink(target) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (!(event.target instanceof Element && event.target.closest("a[href], button")))
      location.hash = target;
  };
  return { onclick, "data-link": true };
}

/** @param {Run} run @param {Look} look @param {OpeningMove[]} moves @param {MoveLinks} links */
export function moveTable(run, look, moves, links) {
  const { sort = "" } = address.query;
  const columns = columnsOf(look, links);
  const chosen = columns.find(({ key }) => key === sort.replace("-", ""));
  const sign = sort.startsWith("-") ? -1 : 1;
  const usual = inUsualOrder(run, moves);
  const ranked = chosen ? sortedBy(usual, chosen, sign) : usual;
  /** A third click brings the usual order back. @param {MoveColumn} column */
  const heading = ({ key, title }) =>
    button(
      [title, key === chosen?.key && (sign > 0 ? " ▾" : " ▴")],
      () => amend({ sort: sort === key ? `-${key}` : sort === `-${key}` ? "" : key }),
      { class: "sorts", "aria-pressed": `${key === chosen?.key}` },
    );
  return table(
    columns.map((column) => [heading(column), column.classes]),
    ranked.map((move) => columns.map(({ cell }) => cell(move))),
    (row) => ({
      ...rowLink(links.move(ranked[row])),
      "aria-current": ranked[row].turn.move === address.query.move && "true",
    }),
  );
}

/**
 * Each face of the die with its main move.
 * @param {Look} look @param {OpeningMove[]} moves @param {string[]} faces @param {string | null} chosen
 * @param {MoveLinks} links
 */
export function rollList(look, moves, faces, chosen, links) {
  const rolls = faces.map((face) => {
    const main = moves.find((move) => move.main && move.turn.face === face);
    return h(
      "li",
      {},
      button(die(look, face), () => amend({ face, move: "" }), {
        "aria-pressed": `${face === chosen}`,
      }),
      h(
        "div",
        {},
        main && [
          h("a", { href: links.move(main) }, main.turn.label),
          h("div.note", {}, scoreCell(main)),
        ],
      ),
    );
  });
  return h("ul.rolls", { "aria-label": "The main move for each roll" }, rolls);
}
