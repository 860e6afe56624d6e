// The buttons that pause, resume and stop a run.
import { redraw } from "./address.js";
import { call, expire } from "./api.js";
import { h } from "./dom.js";
import { button, warning } from "./parts.js";

/** @type {{run: number, state: string, message: string} | null} */
let refused = null;

/** @param {Run} run @param {string} action */
async function steer(run, action) {
  if (action === "stop" && !confirm(`Stop run ${run.run}? Its games are kept.`)) return;
  refused = null;
  try {
    await call(`runs/${run.run}/${action}`, {});
  } catch (error) {
    refused = { run: run.run, state: run.state, message: /** @type {Error} */ (error).message };
  }
  expire();
  redraw();
}

/** @param {Run} run */
export function steeringButtons(run) {
  if (run.steering !== "allowed" || run.state === "finished") return null;
  /** @param {string} label */
  const action = (label) => button(label, () => steer(run, label.toLowerCase()));
  return h(
    "div.row",
    {},
    action(run.state === "running" ? "Pause" : "Resume"),
    ["running", "blocked", "paused"].includes(run.state) && action("Stop"),
  );
}

/** @param {Run} run */
export function steeringRefusal(run) {
  return refused?.run === run.run && refused.state === run.state && warning(refused.message);
}
