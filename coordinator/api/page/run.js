// The heading and tabs of one run, around whichever view is chosen.
import { href } from "./address.js";
import { Refusal, ask, isLive, lookOf, session } from "./api.js";
import { h } from "./dom.js";
import { counted, dateText, dotted, figure, spoken } from "./figures.js";
import { gameView } from "./game.js";
import { gamesView } from "./games.js";
import { matchView } from "./match.js";
import { openingsView } from "./openings.js";
import { card, linkButton, note, warning } from "./parts.js";
import { paceFacts, runName, runProgress, stateBadge } from "./run_parts.js";
import { selfPlayView } from "./selfplay.js";
import { settingsView, setupCard } from "./settings.js";
import { stagesCard } from "./stages.js";
import { steeringButtons } from "./steering.js";
import { tuneView } from "./tune.js";
import { workerLink } from "./workers.js";

/** Each count leads to its games. @param {Run} run */
function faultsWarning(run) {
  /** @param {string} label @param {Record<string, string>} query */
  const link = (label, query) => h("a", { href: href(["runs", run.run, "games"], query) }, label);
  const players = Object.entries(run.faults_by_player).map(([player, causes], i) => [
    `${i > 0 ? "; " : ""}${player} lost `,
    Object.entries(causes).map(([ending, games], j) => [
      j > 0 && ", ",
      link(`${figure(games)} by ${spoken(ending)}`, { player, result: "lost", ending }),
    ]),
  ]);
  return warning([link(counted(run.faults, "fault"), { faults: "true" }), ": ", players, "."]);
}

/** @param {Run} run */
function troubles(run) {
  const { failure, problems, suspect_games: suspect } = run;
  return [
    failure && warning(`Failed: ${failure.message}`, failure.evidence),
    !failure && run.outdated !== null && warning(`It cannot go on: ${run.outdated}.`),
    problems
      .filter(({ message }) => !failure?.message.endsWith(message))
      .map(({ worker = "", message, evidence }) =>
        warning(["Worker ", workerLink(worker), ` could not play: ${message}`], evidence),
      ),
    suspect > 0 &&
      warning(
        `A barred worker played ${counted(suspect, "game")} unconfirmed. Resuming plays them anew.`,
      ),
    run.faults > 0 && faultsWarning(run),
  ];
}

/** @param {Run} run @param {Look | undefined} look @param {Session} user */
function runHeading(run, look, user) {
  const scales = run.clock_scales && new Set([run.clock_scales.min, run.clock_scales.max]);
  const facts = [
    `Run ${run.run}`,
    look?.title ?? "An external game",
    look?.rules_source.includes("reconstruction") && "reconstructed rules",
    run.owner,
    dateText(run.created),
    scales && `clocks scaled by ${[...scales].join(" to ")}`,
    isLive() && run.building.length > 0 && `building ${run.building[0].build}`,
    isLive() && run.state === "running" && run.games_per_second === null && "waiting for games",
    ...paceFacts(run),
  ];
  const mayRepeat = user.may_submit && run.players.length > 0;
  return h(
    "div.run-heading",
    {},
    h("div", {}, h("h1", {}, runName(run), " ", stateBadge(run)), note(dotted(facts))),
    h(
      "div.row.actions",
      {},
      steeringButtons(run),
      mayRepeat && linkButton("Again…", isLive() && href(["new"], { from: `${run.run}` })),
    ),
    runProgress(run),
  );
}

/** @param {Run} run @param {Look | undefined} look */
async function results(run, look) {
  if (run.games === 0 && !run.parameter_count)
    return card("No results", note("No game has been counted yet."));
  if (run.kind === "selfplay") return selfPlayView(run, look);
  if (run.matches) return matchView(run);
  return run.start && look ? openingsView(run, look) : tuneView(run);
}

/** @param {Run} run @param {Look | undefined} look @param {string[]} rest @returns {Promise<Omit<View, "title">>} */
async function tabContent(run, look, [tab, number]) {
  if (tab === "games")
    return number ? gameView(run, look, number) : { content: await gamesView(run, look) };
  if (tab === "config") return { content: await settingsView(run) };
  const [found, setup] = [h("div.stacked", {}, await results(run, look)), setupCard(run)];
  const isSetupFirst = run.kind === "match" && run.players.length <= 3;
  return {
    content: [
      h("div.stacked", {}, stagesCard(run)),
      isSetupFirst ? [setup, found] : [found, setup],
    ],
  };
}

/** @param {string[]} path After "runs". @returns {Promise<View>} */
export async function runView([which, ...rest]) {
  /** @type {[Run, Session]} */
  const [run, user] = await Promise.all([ask(`runs/${which}/brief`), session()]);
  const look = await lookOf(run.game);
  const { content, keys } = await tabContent(run, look, rest).catch((error) => {
    if (!(error instanceof Refusal) || error.status === 401) throw error;
    return { content: warning(error.message), keys: {} };
  });
  const tabs = [run.kind, "games", "config"].map((tab, i) => {
    const target = href(i === 0 ? ["runs", run.run] : ["runs", run.run, tab]);
    const isOpen = tab === (rest[0] ?? run.kind);
    return h(
      "a",
      { href: target, "aria-current": isOpen && "page" },
      tab === "selfplay" ? "Self-play" : tab[0].toUpperCase() + tab.slice(1),
    );
  });
  return {
    title: runName(run),
    content: [
      runHeading(run, look, user),
      h("div.stacked", {}, rest.length < 2 && troubles(run)),
      h("nav.tabs", {}, tabs),
      h("div.stacked", {}, content),
    ],
    keys,
  };
}
