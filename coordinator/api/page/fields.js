// Inputs that filter and page a list, by way of the address.
import { address, amend, hrefWith, wholeNumber } from "./address.js";
import { h, valueOf } from "./dom.js";
import { figure } from "./figures.js";
import { linkButton } from "./parts.js";

/** A changed filter begins at the first page. @param {string} key @param {string} value */
export function filterBy(key, value) {
  amend({ [key]: value, from: "", before: "" });
}

/** @param {string} label @param {Child} input */
export function labelled(label, input) {
  return h("label.field", {}, h("span.note", {}, label), input);
}

/**
 * @param {string} label @param {string} value @param {string[][]} options Each a value and its text.
 * @param {(value: string) => void} take
 */
export function choice(label, value, options, take) {
  const onchange = (/** @type {Event} */ event) => take(valueOf(event));
  const items = options.map(([key, text = key]) => h("option", { value: key }, text));
  return labelled(label, h("select", { "aria-label": label, value, onchange }, items));
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} take */
export function checkBox(label, checked, take) {
  const onchange = (/** @type {Event} */ event) =>
    take(/** @type {HTMLInputElement} */ (event.currentTarget).checked);
  return h("label.check", {}, h("input", { type: "checkbox", checked, onchange }), label);
}

/** @param {string} key Of the address. @param {string} label */
export function searchFilter(key, label) {
  return h("input", {
    type: "search",
    id: key,
    placeholder: label,
    "aria-label": label,
    value: address.query[key] ?? "",
    oninput: (/** @type {Event} */ event) => filterBy(key, valueOf(event)),
  });
}

/** @param {string} key @param {string} label @param {string[][]} options */
export function choiceFilter(key, label, options, take = filterBy) {
  const value = address.query[key] ?? "";
  const isOffered = value === "" || options.some(([each]) => each === value);
  const all = [["", "any"], ...options, ...(isOffered ? [] : [[value]])];
  return choice(label, value, all, (chosen) => take(key, chosen));
}

/** @param {string} label */
export function faultsFilter(label) {
  return checkBox(label, !!address.query.faults, (on) => filterBy("faults", on ? "true" : ""));
}

/**
 * Nothing if they all fit on one page. `key` holds the place in the address.
 * @param {{found: number, page_size: number}} list
 * @param {{key?: string, label?: string, from?: number}} options
 */
export function pager(
  { found, page_size: size },
  { key = "from", label = "", from = wholeNumber(address.query[key], 0, Infinity, 0) } = {},
) {
  /** @param {number} first */
  const page = (first) => hrefWith({ [key]: first > 0 ? `${first}` : "" });
  return (
    (found > size || from > 0) &&
    h(
      "div.row",
      {},
      linkButton("Previous", from > 0 && page(Math.min(from, found) - size)),
      linkButton("Next", from + size < found && page(from + size)),
      h(
        "span.note",
        {},
        `${label}${figure(from + 1)} to ${figure(Math.min(from + size, found))} of ${figure(found)}`,
      ),
    )
  );
}
