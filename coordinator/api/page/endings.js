// How a run's games ended.
import { href } from "./address.js";
import { h } from "./dom.js";
import { figure, percent, spoken } from "./figures.js";
import { card, meter, note, table } from "./parts.js";

/** @param {Run} run */
export function endingsCard({ run, endings = {}, first_score = null }) {
  const all = Object.values(endings).reduce((sum, games) => sum + games, 0);
  const rows = Object.entries(endings)
    .sort((a, b) => b[1] - a[1])
    .map(([cause, games]) => [
      h("a", { href: href(["runs", run, "games"], { ending: cause }) }, spoken(cause)),
      meter(games / all),
      figure(games),
      percent(games / all),
    ]);
  return card(
    "How games ended",
    table([["By"], ["", "fills"], ["Games", "number"], ["Share", "number"]], rows),
    first_score !== null && note(`The first mover scored ${percent(first_score)}.`),
  );
}
