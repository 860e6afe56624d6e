// <spar-chart> draws its `plot` with Chart.js.
import { h } from "./dom.js";
import { figure, rounded } from "./figures.js";

const PALETTE = [
  "#3b82f6",
  "#f97316",
  "#10b981",
  "#d946ef",
  "#eab308",
  "#06b6d4",
  "#ef4444",
  "#8b5cf6",
  "#78716c",
];
export const MOST_SERIES = PALETTE.length;
const darkMode = matchMedia("(prefers-color-scheme: dark)");

/** @param {Plot} plot */
export function chart(plot) {
  return h(`spar-chart.${plot.small ? "small" : ""}.${plot.pick ? "picks" : ""}`, { plot });
}

/**
 * Limits for an axis. The first estimates of a run are wild, and would flatten the rest.
 * @param {Point[][]} paths @param {number[]} also Values that must be within them.
 * @returns {[number, number] | undefined}
 */
export function settledRange(paths, ...also) {
  const ends = paths
    .flatMap((points) => points.slice(Math.floor(points.length / 8)))
    .flatMap(({ y, half }) => [y - (half ?? 0), y + (half ?? 0)]);
  const [min, max] = [Math.min(...ends, ...also), Math.max(...ends, ...also)];
  return min < max ? [min - (max - min) / 20, max + (max - min) / 20] : undefined;
}

/** A bound is off the line, and points to where the value lies. @param {Point[]} bounds */
function arrowheads(bounds) {
  return {
    data: bounds,
    showLine: false,
    pointRadius: 7,
    pointHoverRadius: 7,
    pointStyle: "triangle",
    pointRotation: bounds.map(({ bound }) => (bound === "upper" ? 180 : 0)),
  };
}

/** @param {Plot} plot @param {string} muted @returns {import("chart.js").ChartDataset[]} */
function datasetsOf({ series, guides = [], marker, range, categories, small }, muted) {
  if (categories) {
    const data = series[0].points.map(({ y }) => y);
    return [{ label: series[0].name, data, backgroundColor: PALETTE[0], borderRadius: 4 }];
  }
  const plain = { pointRadius: 0, pointHoverRadius: 0 };
  const dashed = { ...plain, borderColor: muted, borderWidth: 1, borderDash: [5, 4] };
  const xs = series.flatMap(({ points }) => points.map(({ x }) => x));
  const paths = series.flatMap(({ name, points: all, dots }, i) => {
    const colour = PALETTE[i % PALETTE.length];
    const named = { label: name, borderColor: colour, backgroundColor: colour };
    const points = all.filter(({ bound }) => !bound);
    const bounds = all.filter(({ bound }) => bound);
    /** @param {number} sign */
    const edge = (sign) => points.map(({ x, y, half }) => ({ x, y: y + sign * (half ?? NaN) }));
    return [
      {
        ...named,
        data: points,
        borderWidth: small ? 1.5 : 2,
        pointRadius: dots || points.length === 1 ? 3.5 : 0,
      },
      { ...plain, data: edge(1), borderWidth: 0, fill: "+1", backgroundColor: `${colour}2e` },
      { ...plain, data: edge(-1), borderWidth: 0 },
      ...(bounds.length > 0 ? [{ ...named, ...arrowheads(bounds) }] : []),
    ];
  });
  return [
    ...paths,
    ...guides.map((y) => ({ ...dashed, data: [0, Math.max(1, ...xs)].map((x) => ({ x, y })) })),
    ...(marker === undefined || !range
      ? []
      : [{ ...dashed, data: range.map((y) => ({ x: marker, y })) }]),
  ];
}

/** Gives an axis these ticks alone. @param {NonNullable<Plot["levels"]>} levels */
function withLevels(levels) {
  return {
    afterTickToLabelConversion: (/** @type {import("chart.js").Scale} */ scale) => {
      // Chart.js writes to its ticks.
      scale.ticks = levels.map((level) => ({ ...level }));
    },
  };
}

/** The end of the data gets a tick, whose label would run into the one before. @param {import("chart.js").Scale} scale */
function dropUnevenTick({ ticks }) {
  const values = ticks.map(({ value }) => value);
  const [before, last] = values.slice(-2);
  if (values.length > 2 && last - before !== values[1] - values[0]) ticks.pop();
}

/** @param {Plot} plot @param {string} muted @param {string} rule @returns {import("chart.js").ChartOptions} */
function optionsOf({ x, y, range, levels, names, series, categories, small }, muted, rule) {
  /** @param {string | undefined} text */
  const axis = (text) => ({
    title: { display: !!text, text, color: muted },
    grid: { color: rule, borderColor: rule, drawTicks: false },
  });
  const ticks = {
    color: muted,
    padding: 6,
    maxRotation: 0,
    includeBounds: false,
    maxTicksLimit: small ? 4 : 8,
    font: { size: small ? 10 : 12 },
  };
  /** @param {import("chart.js").TooltipItem<any>} item */
  const label = ({ dataset, parsed, raw }) => {
    const { half, text } = /** @type {Point} */ (raw);
    return `${dataset.label}: ${text ?? rounded(parsed.y)}${half ? ` ± ${rounded(half, 2)}` : ""}`;
  };
  /** @param {import("chart.js").TooltipItem<any>} item */
  const titleOf = (item) =>
    categories ? item.label : (/** @type {Point} */ (item.raw).title ?? figure(item.parsed.x));
  return {
    animation: false,
    maintainAspectRatio: false,
    locale: "en",
    interaction: { mode: "nearest", axis: "x", intersect: false },
    scales: {
      x: categories
        ? { ...axis(x), ticks, grid: { display: false } }
        : {
            ...axis(x),
            ticks: {
              ...ticks,
              precision: 0,
              ...(names && { callback: (value) => names[Number(value)] }),
            },
            type: "linear",
            bounds: "data",
            min: 0,
            afterBuildTicks: dropUnevenTick,
          },
      y: {
        ...axis(y),
        ticks: levels ? { ...ticks, autoSkip: false, maxTicksLimit: undefined } : ticks,
        min: range?.[0],
        max: range?.[1],
        ...(levels && withLevels(levels)),
      },
    },
    plugins: {
      legend: {
        display: series.length > 1,
        labels: { color: muted, boxWidth: 12, filter: ({ text }) => !!text },
        onClick: () => {},
      },
      tooltip: {
        filter: ({ dataset }) => !!dataset.label,
        displayColors: series.length > 1,
        callbacks: {
          label,
          title: ([item]) => (item ? titleOf(item) : ""),
        },
      },
    },
  };
}

class SparChart extends HTMLElement {
  /** @type {Plot | undefined} */
  #plot;
  /** @type {import("chart.js").Chart | undefined} */
  #chart;
  #drawn = "";

  constructor() {
    super();
    this.addEventListener("click", (event) => this.#pickNearest(event));
  }

  /** @param {Plot} plot */
  set plot(plot) {
    this.#plot = plot;
    this.#drawSoon();
  }

  connectedCallback() {
    darkMode.addEventListener("change", this.#drawSoon);
    addEventListener("beforeprint", this.#drawForPaper);
    this.#drawSoon();
  }

  disconnectedCallback() {
    darkMode.removeEventListener("change", this.#drawSoon);
    removeEventListener("beforeprint", this.#drawForPaper);
    this.#clear();
  }

  // Each in a task of its own, so that the rest of a view is not held up.
  #drawSoon = () => {
    if (this.isConnected) setTimeout(() => this.#draw());
  };

  // The page is printed before any further task.
  #drawForPaper = () => {
    this.#draw();
    this.#chart?.resize();
  };

  /** @param {MouseEvent} event */
  #pickNearest({ offsetX, offsetY }) {
    const { pick, series = [] } = this.#plot ?? {};
    if (!pick || !this.#chart || offsetY < this.#chart.chartArea.top) return;
    const clicked = this.#chart.scales.x.getValueForPixel(offsetX) ?? 0;
    const xs = series.flatMap(({ points }) => points.map(({ x }) => x));
    if (xs.length > 0)
      pick(xs.reduce((a, b) => (Math.abs(a - clicked) <= Math.abs(b - clicked) ? a : b)));
  }

  #clear() {
    this.#chart?.destroy();
    this.#chart = undefined;
    this.#drawn = "";
    this.replaceChildren();
  }

  #draw() {
    const plot = this.#plot;
    const wanted = JSON.stringify([plot, darkMode.matches]);
    if (!plot || !this.isConnected || wanted === this.#drawn) return;
    const style = getComputedStyle(this);
    const [muted, rule] = ["--muted", "--rule"].map((name) => style.getPropertyValue(name).trim());
    const data = { labels: plot.categories, datasets: datasetsOf(plot, muted) };
    const options = optionsOf(plot, muted, rule);
    if (this.#chart?.canvas.getAttribute("aria-label") === plot.label) {
      Object.assign(this.#chart, { data, options }).update();
    } else {
      this.#clear();
      const canvas = this.appendChild(h("canvas", { role: "img", "aria-label": plot.label }));
      const type = plot.categories ? "bar" : "line";
      this.#chart = new Chart(/** @type {HTMLCanvasElement} */ (canvas), { type, data, options });
    }
    this.#drawn = wanted;
  }
}

customElements.define("spar-chart", SparChart);
