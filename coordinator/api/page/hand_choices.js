import { disc } from "./board.js";
import { h } from "./dom.js";
import { EMPTY_HAND, liftsOf, movesInHand } from "./hand.js";
import { button } from "./parts.js";

/**
 * What a square cannot say: a pass, how many pieces to lift, or what a pawn becomes.
 * @param {Look} look @param {Board} board @param {Move[]} legal @param {Hand} hand
 * @param {(picked: Picked) => void} take
 */
export function handChoices(look, board, legal, hand, take) {
  const complete = movesInHand(legal, hand).filter(({ path }) => path.length === hand.path.length);
  if (complete.length > 0) {
    return [
      h("strong", { role: "alert" }, complete[0].becomes ? "Promote to" : "There is no move."),
      complete.map((move) =>
        button(move.becomes ?? "Pass", () => take({ hand: EMPTY_HAND, move }), {
          "data-choice": true,
        }),
      ),
    ];
  }
  const lifts = hand.path.length === 1 ? liftsOf(legal, hand) : [];
  const tower = board.towers[hand.path[0]] ?? "";
  if (!lifts.some((lifted) => lifted < tower.length)) return null;
  return [
    "Lift",
    lifts.map((lifted) =>
      button([lifted, disc(look, tower[lifted - 1])], () => take({ hand: { ...hand, lifted } }), {
        "aria-label": `Lift ${lifted}`,
        "aria-pressed": `${lifted === hand.lifted}`,
      }),
    ),
  ];
}
