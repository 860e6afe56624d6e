// What is shown follows from the address after the '#', so any view can be reloaded or passed on.
import { expire } from "./api.js";

/** @returns {Address} */
function readAddress() {
  const [path, query] = location.hash.slice(1).split("?");
  return {
    path: path.split("/").filter(Boolean),
    query: Object.fromEntries(new URLSearchParams(query)),
  };
}

/** Names the present step in the browser's history. @returns {number} */
function currentStep() {
  if (history.state === null) history.replaceState(Math.random(), "");
  return history.state;
}

export let address = readAddress();
let pendingWrite = 0;
let lastWrite = -Infinity;

// The browser would scroll before the view is there.
history.scrollRestoration = "manual";
/** @type {Map<number, number>} */
const scrollOfStep = new Map();
let step = currentStep();
/** @type {number | undefined} */
let wantedScroll;

/** @param {(string | number)[]} path @param {Record<string, string>} [query] */
export function href(path, query = {}) {
  const given = `${new URLSearchParams(Object.entries(query).filter(([, value]) => value !== ""))}`;
  return `#/${path.join("/")}${given && `?${given}`}`;
}

/** This view, with changes to its query. @param {Record<string, string>} changes */
export function hrefWith(changes) {
  return href(address.path, { ...address.query, ...changes });
}

/** Those of these keys that the address gives a value. @param {string[]} keys */
export function givenOf(...keys) {
  return Object.fromEntries(
    keys.map((key) => [key, address.query[key]]).filter(([, value]) => value),
  );
}

export function redraw() {
  dispatchEvent(new Event("redraw"));
}

/**
 * Changes the query without a step in the browser's history.
 * @param {Record<string, string>} changes
 */
export function amend(changes) {
  address = { ...address, query: { ...address.query, ...changes } };
  const from = location.hash;
  const write = () => {
    if (location.hash !== from) return;
    history.replaceState(step, "", href(address.path, address.query));
    lastWrite = performance.now();
  };
  // Browsers refuse this as often as a held key repeats.
  clearTimeout(pendingWrite);
  if (performance.now() - lastWrite > 100) write();
  else pendingWrite = setTimeout(write, 100);
  redraw();
}

/** Call it once a view is drawn. Back and Forward return to where the page was left. */
export function settleScroll() {
  if (wantedScroll !== undefined) scrollTo(0, wantedScroll);
  wantedScroll = undefined;
}

/** @param {string | undefined} text @param {number} min @param {number} max @param {number} usual */
export function wholeNumber(text, min, max, usual) {
  return /^\d+$/.test(text ?? "") ? Math.min(Math.max(Number(text), min), max) : usual;
}

addEventListener("hashchange", () => {
  clearTimeout(pendingWrite);
  const page = () =>
    `${[address.path.slice(0, 3), address.path.length, address.query.from, address.query.before]}`;
  const before = page();
  address = readAddress();
  if (wantedScroll === undefined) scrollOfStep.set(step, scrollY);
  step = currentStep();
  wantedScroll = scrollOfStep.get(step) ?? (page() === before ? undefined : 0);
  expire();
  redraw();
});
