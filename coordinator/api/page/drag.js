// Dragging a piece is picking its square, and then the one where it is let go.

/** @param {PointerEvent} event @returns {string | undefined} */
function squareUnder({ clientX, clientY }) {
  const square = document.elementFromPoint(clientX, clientY)?.closest("[data-square]");
  return square instanceof HTMLElement ? square.dataset.square : undefined;
}

/** A copy of the top piece, that follows the pointer. @param {HTMLElement} square */
function liftPiece(square) {
  const ghost = /** @type {HTMLElement} */ (
    [...square.querySelectorAll(".disc")].at(-1)?.cloneNode(true)
  );
  ghost.classList.add("dragged");
  ghost.style.setProperty("--side", `${square.clientWidth}px`);
  return document.body.appendChild(ghost);
}

/** @param {PointerEvent} down On a square. @param {PickSquare} pick */
export function beginDrag(down, pick) {
  const square = /** @type {HTMLElement} */ (down.currentTarget);
  const from = square.dataset.square ?? "";
  if (down.button !== 0 || !square.dataset.tower) return;
  const drag = new AbortController();
  /** @type {HTMLElement | undefined} */
  let ghost;
  const end = () => {
    ghost?.remove();
    drag.abort();
  };
  /** @param {PointerEvent} event */
  const follow = (event) => {
    // Until it leaves its square, it is a click.
    if (!ghost && squareUnder(event) === from) return;
    if (!ghost && !square.matches(".held")) {
      const canMove = square.matches(".movable, .other");
      pick(from, "lift");
      if (!canMove) return end();
    }
    ghost ??= liftPiece(square);
    ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
  };
  /** @param {PointerEvent} event */
  const drop = (event) => {
    const to = ghost && squareUnder(event);
    end();
    if (to && to !== from) pick(to, "drop");
  };
  addEventListener("pointermove", follow, drag);
  addEventListener("pointerup", drop, drag);
  addEventListener("pointercancel", end, drag);
}
