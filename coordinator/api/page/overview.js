// All runs, and the workers.
import { href } from "./address.js";
import { ask } from "./api.js";
import { h } from "./dom.js";
import { counted, figure, rateText, timeText } from "./figures.js";
import { card, headline, note, runName, runProgress, stateBadge, table, tiles } from "./parts.js";

const MOST_WORKERS = 100;

/** @template T @param {T[]} items @param {(item: T) => Figure} valueIn */
function total(items, valueIn) {
  return items.reduce((sum, item) => sum + (valueIn(item) ?? 0), 0);
}

/** @param {RunStatus[]} runs */
function runList(runs) {
  if (runs.length === 0) return note("There are no runs yet.");
  /** @param {RunStatus} run */
  const isOpen = (run) => Number(["running", "blocked", "paused", "queued"].includes(run.state));
  const rows = runs
    .toSorted((a, b) => isOpen(b) - isOpen(a) || b.run - a.run)
    .map((run) =>
      h(
        "a.run",
        { href: href(["runs", run.run]) },
        h(
          "div",
          {},
          h("strong", {}, runName(run)),
          h("div.note", {}, `Run ${run.run} · ${run.game} ${run.kind}`),
        ),
        h("div", {}, stateBadge(run)),
        runProgress(run),
        h(
          "div.pace",
          {},
          run.games_per_second !== null &&
            h("div", {}, `${rateText(run.games_per_second)} games/s`),
          run.seconds_left !== null && h("div.note", {}, `${timeText(run.seconds_left)} left`),
        ),
        h("div.result", {}, headline(run), run.suspect_games > 0 && " (in doubt)"),
      ),
    );
  return h("div", {}, rows);
}

/** Those with faults come first, since a large fleet is cut short. @param {WorkerStatus[]} workers */
function workerTable(workers) {
  if (workers.length === 0) return note("None has joined. Start one with: spar worker --connect");
  const rows = workers
    .toSorted((a, b) => b.faults - a.faults)
    .slice(0, MOST_WORKERS)
    .map((worker) => [
      worker.worker,
      worker.cores,
      rateText(worker.games_per_second),
      figure(worker.nodes_per_second),
      figure(worker.games),
      h(worker.faults > 0 ? "strong.bad" : "span", {}, figure(worker.faults)),
      worker.passed_audits === null ? "trusted" : figure(worker.passed_audits),
    ]);
  return [
    table(
      [
        ["Worker", "name"],
        ["Cores", "number.wide"],
        ["Games/s", "number"],
        ["Nodes/s", "number.wide"],
        ["Games", "number.wide"],
        ["Faults", "number"],
        ["Audits passed", "number"],
      ],
      rows,
    ),
    workers.length > rows.length && note(`And ${figure(workers.length - rows.length)} more.`),
  ];
}

/** @returns {Promise<View>} */
export async function overview() {
  /** @type {Status} */
  const { runs, workers, barred } = await ask("status");
  const running = runs.filter((run) => run.state === "running");
  const cores = total(workers ?? [], (worker) => worker.cores);
  const reasons = barred.map(({ worker, reason }) => [worker, reason]);
  const content = [
    tiles([
      ["Running", running.length, `of ${counted(runs.length, "run")}`],
      ["Games a second", rateText(total(running, (run) => run.games_per_second))],
      ["Games played", figure(total(runs, (run) => run.games))],
      !!workers && ["Workers", figure(workers.length), counted(cores, "core")],
    ]),
    card("Runs", runList(runs)),
    workers && card("Workers", workerTable(workers)),
    barred.length > 0 && card("Barred workers", table([["Worker"], ["Reason"]], reasons)),
  ];
  return { title: "Runs", content };
}
