// The parameters of a tune: where each began, where it is, and its path.
import { address, givenOf } from "./address.js";
import { ask } from "./api.js";
import { chart } from "./chart.js";
import { download, h } from "./dom.js";
import { filterBy, pager, searchFilter } from "./fields.js";
import { NONE, rounded, signed, spoken } from "./figures.js";
import { heatMap } from "./heat_map.js";
import { attempt } from "./notice.js";
import { button, card, note, table } from "./parts.js";

const PATHS = 4;

/** @param {string} name */
function showPathOf(name) {
  filterBy("search", name);
  document.getElementById("search")?.scrollIntoView({ block: "center" });
}

/** @param {Run} run @param {Parameter} parameter */
function pathFigure({ learnt_games: now = 0 }, { name, start, value, value95, path = [] }) {
  const points = path.filter(([x]) => x < now).map(([x, y, half]) => ({ x, y, half }));
  const series = [
    { name, points: [{ x: 0, y: start }, ...points, { x: now, y: value, half: value95 }] },
  ];
  return h(
    "figure.weight",
    {},
    h("figcaption", {}, h("span", { title: name }, name)),
    chart({ label: `The path of ${name}`, series, guides: [start], small: true }),
  );
}

/** @param {Parameter[]} parameters */
function parameterTable(parameters) {
  /** @param {string} label @param {string} sort */
  const heading = (label, sort) => {
    const isChosen = sort === (address.query.sort ?? "");
    return h(
      "button.sorts",
      { onclick: () => filterBy("sort", sort), "aria-pressed": `${isChosen}` },
      isChosen ? `${label} ▾` : label,
    );
  };
  const rows = parameters.map(({ name, start, value, value95, method, verdict }) => [
    h("button.sorts", { onclick: () => showPathOf(name) }, name),
    rounded(start, 6),
    h("strong", {}, rounded(value, 6)),
    value95 === null ? NONE : rounded(value95, 2),
    `${value > start ? "+" : ""}${rounded(value - start)}`,
    start === 0 ? NONE : signed((100 * (value - start)) / Math.abs(start), 0),
    h("span.note", {}, [method, verdict && spoken(verdict)].filter(Boolean).join(", ")),
  ]);
  return table(
    [
      [heading("Parameter", "config"), "name"],
      ["Start", "number"],
      ["Value", "number"],
      ["±", "number.wide"],
      [heading("Change", ""), "number"],
      [heading("%", "percent"), "number"],
      ["Fitted by", "wide.aside"],
    ],
    rows,
  );
}

/** @param {Run} run @param {"yaml" | "csv"} format */
function downloadButton({ run }, format) {
  return button(`Download .${format}`, () =>
    attempt("Could not download the values", async () => {
      download(`spar-${run}-weights.${format}`, (await ask(`runs/${run}/weights`))[format]);
    }),
  );
}

/** @param {Run} run */
export async function parameterCards(run) {
  /** @type {ParameterList} */
  const list = await ask(`runs/${run.run}/parameters`, {
    query: givenOf("search", "sort", "from"),
  });
  const { parameters, tables } = list;
  return [
    card(
      "Parameters",
      h(
        "div.row.spread",
        {},
        searchFilter("search", "Find a parameter"),
        h("div.row", {}, downloadButton(run, "yaml"), downloadButton(run, "csv")),
      ),
      h(
        "div.weights",
        {},
        parameters.slice(0, PATHS).map((parameter) => pathFigure(run, parameter)),
      ),
      note(
        parameters.length === 0
          ? "No tuned parameter has such a name."
          : [
              "Paths are against games learnt from, and a dashed line is the start; choose a name for its own. ",
              run.method === "spsa"
                ? "SPSA gives no intervals."
                : "A band is a 95% interval, where one is known.",
            ],
      ),
      parameters.length > 0 && parameterTable(parameters),
      pager(list),
    ),
    tables.length > 0 &&
      card(
        "Square tables",
        h(
          "div.heat-maps",
          {},
          tables.map((squareTable) => heatMap(squareTable, showPathOf)),
        ),
        note(
          "As the first player sits. Blue is above a table's mean. Choose a square to see its path.",
        ),
      ),
  ];
}
