// A tune: its gain, and where each weight has been.
import { address, amend } from "./address.js";
import { ask } from "./api.js";
import { chart } from "./chart.js";
import { download, h, valueOf } from "./dom.js";
import { NONE, counted, eloText, figure, rounded, spoken } from "./figures.js";
import { heatMap } from "./heat_map.js";
import { eloPoint, recordText } from "./match.js";
import { button, card, columns, note, tiles } from "./parts.js";

const MOST_PATHS = 60;

/** @param {Run} run */
function gainCard({ progress_checks = [], check, learnt_games = 0 }) {
  const checks = check?.games ? [...progress_checks, { ...check, learnt_games }] : progress_checks;
  const points = checks.flatMap((point) => eloPoint({ ...point, games: point.learnt_games }));
  return card(
    "Elo against the start",
    points.length > 0 &&
      chart({
        label: "Elo against games",
        series: [{ name: "Elo", points: [{ x: 0, y: 0, half: 0 }, ...points], dots: true }],
        x: "games learnt from",
        guides: [0],
      }),
    note(
      points.length > 0
        ? "Each dot is a match against the starting weights, and the band a 95% interval. "
        : "No match against the starting weights has given an Elo yet. ",
      progress_checks.length === 0 &&
        "None has been played on the way; tune.progress_checks sets how many.",
    ),
  );
}

/** @param {Run} run @param {Parameter} parameter @param {number} index */
function weightPath(run, { name, start, value, value95, verdict }, index) {
  const now = run.learnt_games ?? 0;
  const points = /** @type {TunePoint[]} */ (run.history)
    .filter((point) => point.learnt_games < now)
    .map((point) => ({
      x: point.learnt_games,
      y: point.values[index],
      half: point.values95[index],
    }));
  const series = [
    { name, points: [{ x: 0, y: start }, ...points, { x: now, y: value, half: value95 }] },
  ];
  const interval = value95 === null ? "" : ` ± ${rounded(value95, 2)}`;
  return h(
    "figure.weight",
    {},
    h(
      "figcaption",
      {},
      h("span", { title: name }, name),
      h("strong", {}, rounded(value, 6), interval),
    ),
    chart({ label: `The path of ${name}`, series, guides: [start], small: true }),
    verdict && note(spoken(verdict)),
  );
}

/** @param {Run} run */
function weightsCard(run) {
  const sought = address.query.weight ?? "";
  const inTables = new Set(run.square_tables.flatMap(({ squares }) => Object.values(squares)));
  const found = [...(run.parameters ?? []).entries()].filter(([, { name }]) =>
    sought ? name.toLowerCase().includes(sought.toLowerCase()) : !inTables.has(name),
  );
  /** @param {"yaml" | "csv"} format */
  const save = (format) =>
    button(`Download .${format}`, async () => {
      download(`spar-${run.run}-weights.${format}`, (await ask(`runs/${run.run}/weights`))[format]);
    });
  const search = h("input", {
    type: "search",
    id: "weight",
    placeholder: "Find a weight",
    "aria-label": "Find a weight",
    value: sought,
    oninput: (/** @type {Event} */ event) => amend({ weight: valueOf(event) }),
  });
  const paths = found.slice(0, MOST_PATHS).map(([i, parameter]) => weightPath(run, parameter, i));
  return card(
    "Weights",
    h("div.row.spread", {}, search, h("div.row", {}, save("yaml"), save("csv"))),
    h("div.weights", {}, paths),
    note(
      sought && found.length === 0 && "No tuned weight has such a name. ",
      found.length > MOST_PATHS && `Search to see the other ${found.length - MOST_PATHS}. `,
      "Paths are against games learnt from, and a dashed line is the start. ",
      run.method === "spsa"
        ? "SPSA gives no intervals."
        : "A band is a 95% interval, where one is known.",
    ),
  );
}

/** @param {Run} run */
function tablesCard({ square_tables, weights = {} }) {
  /** @param {string} weight */
  const pick = (weight) => {
    amend({ weight });
    document.getElementById("weight")?.scrollIntoView({ block: "center" });
  };
  const maps = square_tables.map((squareTable) => heatMap(squareTable, weights, pick));
  return card(
    "Square tables",
    h("div.heat-maps", {}, maps),
    note(
      "As the first player sits. Blue is above a table's mean. Choose a square to see its path.",
    ),
  );
}

/** @param {Run} run */
export function tuneView(run) {
  const { check, progress_checks = [], parameters = [], square_tables: tables } = run;
  const latest = check?.games ? check : progress_checks.at(-1);
  const verdict = run.state === "finished" ? check?.verdict : "so far";
  const basis = check?.games
    ? `${verdict}, over ${counted(check.games, "game")}`
    : latest && "at the last check";
  const probing = run.probed === undefined ? "" : `; probing ${Math.round(100 * run.probed)}%`;
  return [
    tiles([
      ["Elo gained", latest ? eloText(latest) : NONE, basis],
      ["Games learnt from", figure(run.learnt_games ?? 0), `by ${run.method}${probing}`],
      ["Parameters", figure(parameters.length)],
      !!check?.games && ["Closing match", recordText(check), "won – drawn – lost"],
    ]),
    columns(gainCard(run), tables.length === 1 && tablesCard(run)),
    weightsCard(run),
    tables.length > 1 && tablesCard(run),
  ];
}
