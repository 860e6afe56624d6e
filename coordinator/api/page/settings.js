// What a run was started with.
import { h } from "./dom.js";
import { NONE } from "./figures.js";
import { card, note } from "./parts.js";

/** @param {Run} run */
export function settingsView({ config, started, digest }) {
  return card(
    "Resolved config",
    note(`Last started ${new Date(started).toLocaleString()}. Digest ${digest ?? NONE}.`),
    h("pre", {}, JSON.stringify(config, null, 2)),
  );
}
