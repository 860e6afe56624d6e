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

export let address = readAddress();
let pendingWrite = 0;

/** @param {(string | number)[]} path @param {Record<string, string>} [query] */
export function href(path, query = {}) {
  const given = `${new URLSearchParams(Object.entries(query).filter(([, value]) => value !== ""))}`;
  return `#/${path.join("/")}${given && `?${given}`}`;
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
  // Browsers refuse this as often as a held key repeats.
  clearTimeout(pendingWrite);
  const from = location.hash;
  pendingWrite = setTimeout(() => {
    if (location.hash === from) history.replaceState(null, "", href(address.path, address.query));
  }, 150);
  redraw();
}

/** @param {string | undefined} text @param {number} min @param {number} max @param {number} usual */
export function wholeNumber(text, min, max, usual) {
  return /^\d+$/.test(text ?? "") ? Math.min(Math.max(Number(text), min), max) : usual;
}

addEventListener("hashchange", () => {
  clearTimeout(pendingWrite);
  const before = address.path.slice(0, 3).join();
  address = readAddress();
  if (address.path.slice(0, 3).join() !== before) scrollTo(0, 0);
  expire();
  redraw();
});
