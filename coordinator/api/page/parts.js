// The pieces that views are made of.
import { h } from "./dom.js";

/** @param {Child} title @param {Child[]} content */
export function card(title, ...content) {
  return h("section.card", {}, h("h2", {}, title), content);
}

/** @param {Child[]} cards */
export function columns(...cards) {
  return h("div.columns", {}, cards);
}

/** @param {Child[]} text */
export function note(...text) {
  return h("p.note", {}, text);
}

/** @param {Child} message @param {string[]} [lines] */
export function warning(message, lines = []) {
  const evidence = lines.length > 0 && h("div.evidence", {}, h("pre", {}, lines.join("\n")));
  return h("div.warning", { role: "alert" }, message, evidence);
}

/** @param {([label: string, value: Child, detail?: Child] | false)[]} entries */
export function tiles(entries) {
  return h(
    "dl.tiles",
    {},
    entries.map(
      (entry) =>
        entry &&
        h("div", {}, h("dt", {}, entry[0]), h("dd", {}, entry[1]), h("dd.note", {}, entry[2])),
    ),
  );
}

/**
 * @param {[heading: Child, classes?: string][]} heads Classes are "number", "name", and "wide" for a column
 *   that a phone does without.
 * @param {Child[][]} rows
 * @param {(row: number) => Record<string, unknown>} [attributesOf]
 */
export function table(heads, rows, attributesOf = () => ({})) {
  /** @param {string} tag @param {Child[]} cells */
  const line = (tag, cells) => cells.map((cell, i) => h(`${tag}.${heads[i][1] ?? ""}`, {}, cell));
  const headings = heads.map(([heading]) => heading);
  const body = rows.map((cells, row) => h("tr", attributesOf(row), line("td", cells)));
  return h(
    "div.scrolls",
    {},
    h("table", {}, h("thead", {}, h("tr", {}, line("th", headings))), h("tbody", {}, body)),
  );
}

/** @param {Child} label @param {(event: MouseEvent) => unknown} onclick @param {Record<string, unknown>} [more] */
export function button(label, onclick, more = {}) {
  return h("button", { type: "button", onclick, ...more }, label);
}

/** A link that looks like a button, and is off without a target. @param {string} label @param {string | false} target */
export function linkButton(label, target) {
  return h("a.button", { href: target, "aria-disabled": !target && "true" }, label);
}

/** @param {number} share */
export function meter(share) {
  return h("div.meter", {}, h("div", { style: { width: `${100 * share}%` } }));
}
