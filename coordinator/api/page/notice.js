// What a button has done, or why it could not. A failure stays until the next one is pressed.
import { redraw } from "./address.js";
import { expire } from "./api.js";
import { h } from "./dom.js";
import { button } from "./parts.js";

let shown = { text: "", isError: false };

/** @param {string} text */
export function tell(text) {
  const mine = (shown = { text, isError: false });
  if (text) setTimeout(() => shown === mine && tell(""), 10_000);
  redraw();
}

/** @param {string | (() => string)} failure How to begin the message if it throws. @param {() => Promise<unknown>} work */
export async function attempt(failure, work) {
  shown = { text: "", isError: false };
  try {
    await work();
  } catch (error) {
    const start = typeof failure === "string" ? failure : failure();
    shown = { text: `${start}: ${/** @type {Error} */ (error).message}.`, isError: true };
  }
  expire();
  redraw();
}

export function noticeBar() {
  return h(
    "aside",
    { role: shown.isError ? "alert" : "status" },
    !!shown.text && [
      h("span", {}, shown.text),
      button("×", () => tell(""), { "aria-label": "Dismiss" }),
    ],
  );
}
