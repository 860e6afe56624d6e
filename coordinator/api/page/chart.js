// <spar-chart> draws its `plot` with Chart.js.
import { h } from "./dom.js";
import { figure, rounded } from "./figures.js";

const PALETTE = ["#3b82f6", "#f97316", "#10b981", "#d946ef", "#eab308", "#06b6d4", "#ef4444"];
const darkMode = matchMedia("(prefers-color-scheme: dark)");

/** @param {Plot} plot */
export function chart(plot) {
  return h(plot.small ? "spar-chart.small" : "spar-chart", { plot });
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

/** @param {Plot} plot @param {string} muted @returns {import("chart.js").ChartDataset[]} */
function datasetsOf({ series, guides = [], marker, range, categories, small }, muted) {
  if (categories) {
    const data = series[0].points.map(({ y }) => y);
    return [{ label: series[0].name, data, backgroundColor: PALETTE[0], borderRadius: 4 }];
  }
  const plain = { pointRadius: 0, pointHoverRadius: 0 };
  const dashed = { ...plain, borderColor: muted, borderWidth: 1, borderDash: [5, 4] };
  const xs = series.flatMap(({ points }) => points.map(({ x }) => x));
  const paths = series.flatMap(({ name, points, dots }, i) => {
    const colour = PALETTE[i % PALETTE.length];
    /** @param {number} sign */
    const edge = (sign) => points.map(({ x, y, half }) => ({ x, y: y + sign * (half ?? NaN) }));
    return [
      {
        label: name,
        data: points,
        borderColor: colour,
        backgroundColor: colour,
        borderWidth: small ? 1.5 : 2,
        pointRadius: dots || points.length === 1 ? 3.5 : 0,
      },
      { ...plain, data: edge(1), borderWidth: 0, fill: "+1", backgroundColor: `${colour}2e` },
      { ...plain, data: edge(-1), borderWidth: 0 },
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

/**
 * Gives an axis these two labels, and numbers only well between them.
 * @param {NonNullable<Plot["extremes"]>} extremes
 */
function labelledEnds([low, high]) {
  const room = (high.value - low.value) / 12;
  return {
    afterTickToLabelConversion: (/** @type {import("chart.js").Scale} */ scale) => {
      const between = scale.ticks.filter(
        ({ value }) => value > low.value + room && value < high.value - room,
      );
      // Chart.js writes to its ticks.
      scale.ticks = [{ ...low }, ...between, { ...high }];
    },
  };
}

/** @param {Plot} plot @param {string} muted @param {string} rule @returns {import("chart.js").ChartOptions} */
function optionsOf({ x, y, range, extremes, series, categories, small }, muted, rule) {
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
  return {
    animation: false,
    maintainAspectRatio: false,
    locale: "en",
    interaction: { mode: "nearest", axis: "x", intersect: false },
    scales: {
      x: categories
        ? { ...axis(x), ticks, grid: { display: false } }
        : { ...axis(x), ticks: { ...ticks, precision: 0 }, type: "linear", bounds: "data", min: 0 },
      y: {
        ...axis(y),
        ticks,
        min: range?.[0],
        max: range?.[1],
        ...(extremes && labelledEnds(extremes)),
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
          title: ([item]) => (item ? (categories ? item.label : figure(item.parsed.x)) : ""),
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
  #isInSight = false;
  #watcher = new IntersectionObserver((entries) => {
    this.#isInSight = entries.some((entry) => entry.isIntersecting);
    this.#drawSoon();
  });

  /** @param {Plot} plot */
  set plot(plot) {
    this.#plot = plot;
    if (this.isConnected) this.#drawSoon();
  }

  connectedCallback() {
    this.#watcher.observe(this);
    darkMode.addEventListener("change", this.#drawSoon);
  }

  disconnectedCallback() {
    this.#watcher.disconnect();
    darkMode.removeEventListener("change", this.#drawSoon);
    this.#clear();
  }

  // Each in a task of its own, so that a page of many is not held up. One that is out of sight is
  // drawn once, for printing, and not kept up to date.
  #drawSoon = () => {
    if (this.#isInSight || !this.#chart) setTimeout(() => this.#draw(), this.#isInSight ? 0 : 300);
  };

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
