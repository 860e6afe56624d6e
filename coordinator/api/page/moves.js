// A game's list of turns.
import { die } from "./board.js";
import { h } from "./dom.js";

/** The move that a ply from 1 belongs to, and a half more for the second side. @param {Turn[]} turns @param {number} ply */
export function moveNumber(turns, ply) {
  return (ply + (turns[0]?.mover === "second" ? 2 : 1)) / 2;
}

/**
 * @param {Look | undefined} look @param {Turn[]} turns
 * @param {number} ply The turns played so far.
 * @param {{given?: number, go?: (ply: number) => void}} [options] The first `given` were no player's choice.
 */
export function moveList(look, turns, ply, { given = 0, go } = {}) {
  const cells = turns.map((turn, i) => [
    moveNumber(turns, i + 1) % 1 === 0 && h("span.note", {}, `${moveNumber(turns, i + 1)}.`),
    h(
      `${go ? "button" : "span"}.turn.${i < given ? "given" : ""}`,
      { onclick: go && (() => go(i + 1)), "aria-current": i + 1 === ply && "step" },
      look && turn.face !== null && die(look, turn.face),
      turn.label,
    ),
  ]);
  const gap = turns[0]?.mover === "second" && [h("span.note", {}, "1."), h("span", {}, "…")];
  return h("div.moves", {}, gap, cells);
}

/** @type {Element | null} */
let followed = null;

/** Scrolls the list, and not the page, to a turn that has become the current one. */
export function followCurrentTurn() {
  const current = document.querySelector(".moves [aria-current]");
  if (current !== followed && current instanceof HTMLElement && current.parentElement) {
    const list = current.parentElement;
    list.scrollTop = current.offsetTop - list.clientHeight / 2;
  }
  followed = current;
}
