// How a run is named and summed up, in a list and on its own page.
import { isLive } from "./api.js";
import { h } from "./dom.js";
import { figure, rateText, timeText } from "./figures.js";
import { meter } from "./parts.js";

/** @type {Record<string, string>} */
export const VERDICTS = {
  H1: "passed",
  H0: "rejected",
  undecided: "undecided",
  stronger: "stronger",
  weaker: "weaker",
};

/** A test without a name goes by its branch. @param {RunFacts & {players: {name: string}[], player_count?: number, winner?: string | null}} run */
export function runName({
  name,
  game,
  kind,
  players,
  player_count: count = players.length,
  winner,
}) {
  if (name !== null || !players[0]?.name.includes("@")) return name ?? `${game} ${kind}`;
  return count > 2 ? `${winner ?? players[0].name} and ${count - 2} more` : players[0].name;
}

/** @param {string} text @param {string} tone */
export function badge(text, tone = text) {
  return h("span.badge", { "data-state": tone }, text);
}

/** @param {RunFacts} run */
export function stateBadge({ state }) {
  return state === "running" && !isLive() ? badge("was running") : badge(state);
}

/** An open test has no verdict yet. @param {RunEntry} run */
export function verdictBadge({ verdict, state }) {
  return (
    verdict !== null &&
    (verdict !== "undecided" || state === "finished") &&
    badge(VERDICTS[verdict])
  );
}

/** An SPRT that has ended is whole, however long it might have been. @param {RunFacts} run */
export function runProgress({ state, games, planned_games: planned }) {
  const isShort = state !== "finished" && planned !== null && planned > games;
  return h(
    "div.progress",
    {},
    figure(games),
    h(
      "span.note",
      {},
      isShort && ` / ${figure(planned)}`,
      games === 1 && !isShort ? " game" : " games",
    ),
    isShort && meter(games / planned),
  );
}

/** @param {RunFacts} run */
export function paceFacts({ games_per_second: rate, seconds_left: left }) {
  if (!isLive()) return [];
  const facts = [
    rate !== null && `${rateText(rate)} games/s`,
    left !== null && `${timeText(left)} left`,
  ];
  return facts.map((fact) => fact && fact.replaceAll(" ", "\u00a0"));
}
