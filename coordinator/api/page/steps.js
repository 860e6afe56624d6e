// Stepping through a game. The address has the `ply` that is shown.
import { address, amend, wholeNumber } from "./address.js";
import { button } from "./parts.js";

/** @param {number} plies Of the game. @param {number} usual The ply to show if the address has none. */
export function stepper(plies, usual) {
  // A held key may repeat before the page is drawn again.
  const now = () => wholeNumber(address.query.ply, 0, plies, usual);
  /** @param {number} target */
  const go = (target) => {
    const ply = Math.min(Math.max(target, 0), plies);
    amend({ ply: ply === usual ? "" : `${ply}` });
  };
  const keys = {
    Home: () => go(0),
    ArrowLeft: () => go(now() - 1),
    ArrowRight: () => go(now() + 1),
    End: () => go(plies),
  };
  const ply = now();
  const buttons = [
    button("«", keys.Home, { "aria-label": "To the start", disabled: ply === 0 }),
    button("‹", keys.ArrowLeft, { "aria-label": "Back", disabled: ply === 0 }),
    button("›", keys.ArrowRight, { "aria-label": "Forward", disabled: ply === plies }),
    button("»", keys.End, { "aria-label": "To the end", disabled: ply === plies }),
  ];
  return { ply, go, keys, buttons };
}
