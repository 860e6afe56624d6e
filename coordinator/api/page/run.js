// The heading and tabs of one run, around whichever view is chosen.
import { href } from "./address.js";
import { Refusal, ask, lookOf, report, server } from "./api.js";
import { h } from "./dom.js";
import { counted, figure, rateText, spoken, timeText } from "./figures.js";
import { gameView } from "./game.js";
import { gamesView } from "./games.js";
import { matchView } from "./match.js";
import { openingsView } from "./openings.js";
import { card, note, runName, runProgress, stateBadge, warning } from "./parts.js";
import { selfPlayView } from "./selfplay.js";
import { settingsView } from "./settings.js";
import { steeringButtons, steeringRefusal } from "./steering.js";
import { tuneView } from "./tune.js";

/** @param {Run} run */
function troubles(run) {
  const { failure, problems, suspect_games: suspect } = run;
  const faults = Object.entries(run.faults_by_player ?? {}).map(([player, causes]) => {
    const counts = Object.entries(causes).map(
      ([cause, games]) => `${figure(games)} by ${spoken(cause)}`,
    );
    return `${player} lost ${counts.join(", ")}`;
  });
  return [
    steeringRefusal(run),
    failure && warning(`Failed: ${failure.message}`, failure.evidence),
    !failure && run.outdated !== null && warning(`It cannot go on: ${run.outdated}.`),
    problems
      .filter(({ message }) => !failure?.message.endsWith(message))
      .map(({ worker, message, evidence }) =>
        warning(`Worker ${worker} could not play: ${message}`, evidence),
      ),
    suspect > 0 &&
      warning(
        `A barred worker played ${counted(suspect, "game")} unconfirmed. Resuming plays them anew.`,
      ),
    faults.length > 0 && warning(`Faults: ${faults.join("; ")}.`),
  ];
}

/** @param {Run} run @param {Look | undefined} look */
function runHeading(run, look) {
  const isLive = !report && !server.isSilent;
  const scales = run.clock_scales && new Set([run.clock_scales.min, run.clock_scales.max]);
  const facts = [
    `Run ${run.run}`,
    look?.title ?? "An external game",
    look?.rules_source.includes("reconstruction") && "reconstructed rules",
    scales && `clocks scaled by ${[...scales].join(" to ")}`,
    isLive && run.building.length > 0 && `building ${run.building[0].build}`,
    run.next_run !== null && `the winner goes on to run ${run.next_run}`,
    isLive && run.state === "running" && run.games_per_second === null && "waiting for games",
    isLive && run.games_per_second !== null && `${rateText(run.games_per_second)} games/s`,
    isLive && run.seconds_left !== null && `${timeText(run.seconds_left)} left`,
  ];
  return h(
    "div.run-heading",
    {},
    h(
      "div",
      {},
      h("h1", {}, runName(run), " ", stateBadge(run)),
      note(facts.filter(Boolean).join(" · ")),
    ),
    isLive && steeringButtons(run),
    runProgress(run),
  );
}

/** @param {Run} run @param {Look | undefined} look @param {string[]} rest @returns {Promise<Omit<View, "title">>} */
async function tabContent(run, look, [tab, number]) {
  if (tab === "games")
    return number ? gameView(run, look, number) : { content: await gamesView(run, look) };
  if (tab === "config") return { content: settingsView(run) };
  if (run.games === 0)
    return { content: card("No results", note("No game has been counted yet.")) };
  if (run.kind === "selfplay") return { content: selfPlayView(run, look) };
  if (run.matches) return { content: matchView(run) };
  return { content: run.start && look ? await openingsView(run, look) : tuneView(run) };
}

/** @param {string[]} path After "runs". @returns {Promise<View>} */
export async function runView([which, ...rest]) {
  /** @type {Run} */
  const run = await ask(`runs/${which}`);
  const look = await lookOf(run.game);
  const { content, keys } = await tabContent(run, look, rest).catch((error) => {
    if (!(error instanceof Refusal) || [401, 503].includes(error.status)) throw error;
    return { content: warning(error.message), keys: {} };
  });
  const tabs = [run.kind, "games", "config"].map((tab, i) => {
    const target = href(i === 0 ? ["runs", run.run] : ["runs", run.run, tab]);
    const isOpen = tab === (rest[0] ?? run.kind);
    return h(
      "a",
      { href: target, "aria-current": isOpen && "page" },
      tab[0].toUpperCase() + tab.slice(1),
    );
  });
  return {
    title: runName(run),
    content: [
      runHeading(run, look),
      h("div.stacked", {}, troubles(run)),
      h("nav.tabs", {}, tabs),
      h("div.stacked", {}, content),
    ],
    keys,
  };
}
