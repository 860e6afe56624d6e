// The store's runs, a page at a time.
import { address, givenOf, href, hrefWith } from "./address.js";
import { ask, isLive, session } from "./api.js";
import { h } from "./dom.js";
import { choiceFilter, faultsFilter, searchFilter } from "./fields.js";
import { NONE, counted, dateText, dotted, figure, rateText } from "./figures.js";
import { card, linkButton, note, tiles } from "./parts.js";
import {
  VERDICTS,
  badge,
  paceFacts,
  runName,
  runProgress,
  stateBadge,
  verdictBadge,
} from "./run_parts.js";

const KINDS = ["match", "tune", "openings", "selfplay"];
const STATES = ["running", "queued", "paused", "blocked", "stopped", "failed", "finished"];

/** @param {RunEntry} run */
function playersText({ players, player_count: count, kind }) {
  const isEven = kind !== "match" || players.every(({ limit }) => limit === players[0].limit);
  const names = players.map(({ name, commit, limit }) => {
    const hash = commit?.slice(0, 7);
    const remarks = [hash && !name.includes(hash) && hash, !isEven && limit].filter(Boolean);
    return remarks.length > 0 ? `${name} (${remarks.join(", ")})` : name;
  });
  if (count > names.length) names.splice(-1, 0, `${count - names.length} more`);
  return [
    h("div", {}, kind === "match" ? names.join(count === 2 ? " vs " : ", ") : players[0]?.program),
    h("div.note", {}, dotted([isEven && players[0]?.limit, players[0]?.subject])),
  ];
}

/** @param {RunEntry} run */
function runRow(run) {
  const facts = [
    `#${run.run}`,
    runName(run) !== `${run.game} ${run.kind}` && `${run.game} ${run.kind}`,
    run.after !== null && `follows #${run.after}`,
    run.owner,
    dateText(run.created),
  ];
  return h(
    "a.run",
    { href: href(["runs", run.run]) },
    h("div", {}, h("strong", {}, runName(run)), h("div.note", {}, dotted(facts))),
    h("div.players", {}, playersText(run)),
    h("div", {}, runProgress(run), h("div.note", {}, dotted(paceFacts(run)))),
    h(
      "div.result",
      {},
      h(
        "div.row",
        {},
        run.faults > 0 && badge(counted(run.faults, "fault"), "failed"),
        verdictBadge(run) ||
          (run.winner !== null ? badge(`${run.winner} ahead`, "ahead") : stateBadge(run)),
      ),
      h("div.note", {}, run.result),
    ),
  );
}

/** @param {Totals} totals */
function filterBar({ owners, game_names: games }) {
  /** @param {string[]} names */
  const options = (names) => names.map((name) => [name]);
  return h(
    "div.row.filters",
    {},
    searchFilter("search", "Name, branch, commit or subject"),
    choiceFilter("kind", "Kind", options(KINDS)),
    choiceFilter("state", "State", options(STATES)),
    choiceFilter("verdict", "Verdict", Object.entries(VERDICTS)),
    choiceFilter("owner", "Owner", options(owners)),
    choiceFilter("game", "Game", options(games)),
    faultsFilter("With faults"),
  );
}

/** @param {Totals} totals */
function totalTiles({ runs, running, games, games_per_second: rate, workers, cores }) {
  /** @param {Child} value */
  const live = (value) => (isLive() ? value : NONE);
  return tiles([
    ["Running", live(running), `of ${counted(runs, "run")}`],
    ["Games a second", live(rateText(rate))],
    ["Games played", figure(games)],
    workers !== null && [
      "Workers",
      live(h("a", { href: href(["workers"]) }, figure(workers))),
      isLive() && counted(cores ?? 0, "core"),
    ],
  ]);
}

/** @returns {Promise<View>} */
export async function runsView() {
  const filters = givenOf("search", "kind", "state", "verdict", "owner", "game", "faults");
  const isFiltered = Object.keys(filters).length > 0;
  const { before } = address.query;
  /** @type {[Session, Totals, RunList, RunList | false]} */
  const [user, totals, { runs, more }, open] = await Promise.all([
    session(),
    ask("totals"),
    ask("runs", {
      query: { ...(isFiltered ? filters : { state: "ended" }), ...givenOf("before") },
    }),
    !isFiltered && !before && ask("runs", { query: { state: "open" } }),
  ]);
  const none = totals.runs === 0 ? "There are no runs yet." : isFiltered ? "No run matches." : "";
  const content = [
    totalTiles(totals),
    card(
      h("span.row.spread", {}, "Runs", user.may_submit && linkButton("New test", href(["new"]))),
      filterBar(totals),
      h(
        "div.runs",
        {},
        open && open.runs.map(runRow),
        open &&
          open.more > 0 &&
          h(
            "a.run",
            { href: hrefWith({ state: "open" }) },
            `And ${counted(open.more, "more open run")}`,
          ),
      ),
      h("div.runs", {}, runs.map(runRow)),
      runs.length === 0 && note(none),
      (more > 0 || !!before) &&
        h(
          "div.row",
          {},
          linkButton("Newest", !!before && hrefWith({ before: "" })),
          linkButton("Older", more > 0 && hrefWith({ before: `${runs.at(-1)?.run}` })),
          h("span.note", {}, more > 0 && `${figure(more)} more`),
        ),
    ),
  ];
  return { title: "Runs", content };
}
