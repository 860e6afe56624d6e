// The workers, and the faults of their machines.
import { address, givenOf, href, hrefWith } from "./address.js";
import { ask, isLive } from "./api.js";
import { h } from "./dom.js";
import { pager, searchFilter } from "./fields.js";
import { NONE, figure, rateText, spoken } from "./figures.js";
import { card, linkButton, note, table } from "./parts.js";
import { report } from "./report.js";

/** It leads to the faults of its machine. @param {string} worker @param {Child} [label] */
export function workerLink(worker, label = worker) {
  const machine = worker.replace(/:[^:]*$/, "");
  return report ? h("span", {}, label) : h("a", { href: href(["workers"], { machine }) }, label);
}

/** @param {WorkerStatus[]} workers */
function workerTable(workers) {
  const rows = workers.map((worker) => [
    [worker.worker, isLive() && worker.building !== null && note(`building ${worker.building}`)],
    worker.cores,
    isLive() ? rateText(worker.games_per_second) : NONE,
    figure(worker.nodes_per_second),
    figure(worker.games),
    worker.faults > 0 ? workerLink(worker.worker, h("strong.bad", {}, figure(worker.faults))) : 0,
    worker.passed_audits === null ? "trusted" : figure(worker.passed_audits),
  ]);
  return table(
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
  );
}

/** @param {string} machine @returns {Promise<View>} */
async function faultsView(machine) {
  /** @type {{games: (GameHeading & {run: number})[], next: Figure}} */
  const { games, next } = await ask("faults", { query: givenOf("machine", "from") });
  const rows = games.map(({ run, number, ending, reason, worker }) => [
    h("a", { href: href(["runs", run, "games", number]) }, `#${run}, game ${figure(number)}`),
    [reason ?? spoken(ending), note(`on ${worker}`)],
  ]);
  const content = card(
    `Faults on ${machine}`,
    games.length > 0 ? table([["Game"], ["Reason", "name"]], rows) : note("The store has none."),
    h(
      "div.row",
      {},
      linkButton("All workers", href(["workers"])),
      linkButton("Older", next !== null && hrefWith({ from: `${next}` })),
    ),
  );
  return { title: machine, content };
}

/** @returns {Promise<View>} */
export async function workersView() {
  if (address.query.machine) return faultsView(address.query.machine);
  /** @type {Fleet} */
  const fleet = await ask("workers", { query: givenOf("search", "from") });
  const { workers, machines, barred } = fleet;
  const none = address.query.search
    ? "None has such a name."
    : "None has joined. Start one with spar worker.";
  const faults = machines.map(({ machine, faults: count }) => [
    h("a", { href: href(["workers"], { machine }) }, machine),
    figure(count),
  ]);
  const bans = barred.map(({ worker, run, reason }) => [
    worker,
    run === null ? "all runs" : h("a", { href: href(["runs", run]) }, `run ${run}`),
    reason,
  ]);
  const content = [
    card(
      "Workers",
      h("div.row.filters", {}, searchFilter("search", "Find a machine")),
      workers === null &&
        note("This dashboard only reads a store, so it cannot see who is playing."),
      workers && (workers.length > 0 ? workerTable(workers) : note(none)),
      pager(fleet),
    ),
    faults.length > 0 &&
      card(
        "Faults in all runs",
        table(
          [
            ["Machine", "name"],
            ["Faults", "number"],
          ],
          faults,
        ),
      ),
    bans.length > 0 &&
      card(
        "Barred workers",
        table([["Worker", "name"], ["From"], ["Reason"]], bans),
        fleet.barred_found > bans.length &&
          note(`Search for the other ${figure(fleet.barred_found - bans.length)}.`),
      ),
  ];
  return { title: "Workers", content };
}
