// The API's answers: from the server, or in a report from the file itself. They are kept, so that a
// view can be drawn again for nothing.

/** @type {Record<string, any> | null} */
const embedded = JSON.parse(document.getElementById("answers")?.textContent ?? "null");

/** @type {{run: number, first_game: number} | null} */
export const report = embedded?.report ?? null;

export const server = { isSilent: false };

/** @type {Map<string, {answer: Promise<any>, isLasting: boolean, isStale: boolean}>} */
const kept = new Map();

export class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {string} token */
export function signIn(token) {
  sessionStorage.setItem("token", token);
  kept.clear();
}

export function hasTriedToken() {
  return sessionStorage.getItem("token") !== null;
}

/** @param {string} route @param {object} [body] For a POST. */
export async function call(route, body) {
  const headers = new Headers({ "Content-Type": "application/json" });
  const token = sessionStorage.getItem("token");
  if (token !== null && /^[!-~]+$/.test(token)) headers.set("Authorization", `Bearer ${token}`);
  let response, answer;
  try {
    const method = body ? "POST" : "GET";
    response = await fetch(`api/${route}`, { method, headers, body: JSON.stringify(body) });
    answer = await response.json();
  } catch {
    response = undefined;
  }
  server.isSilent = !response || response.status === 503;
  if (!response) throw new Refusal(503, "spar is not answering");
  // A token for an earlier spar at this address would keep out the user who started this one.
  if (response.status === 403) sessionStorage.removeItem("token");
  if (!response.ok) throw new Refusal(response.status, answer.error);
  return answer;
}

/** @param {string} route @param {Record<string, string>} [query] */
function keyInReport(route, query = {}) {
  return [route, ...Object.entries(query).map((pair) => pair.join("="))].join("?");
}

/** False for what a report leaves out. @param {string} route @param {Record<string, string>} [query] */
export function canAsk(route, query) {
  return !embedded || Object.hasOwn(embedded, keyInReport(route, query));
}

/**
 * While the server is silent, its last answer stands.
 * @param {string} route
 * @param {{query?: Record<string, string>, body?: object, isLasting?: boolean}} [options]
 * @returns {Promise<any>}
 */
export async function ask(route, { query, body, isLasting = false } = {}) {
  if (!canAsk(route, query)) throw new Refusal(404, "this is not in the report");
  if (embedded) return embedded[keyInReport(route, query)];
  const full = query ? `${route}?${new URLSearchParams(query)}` : route;
  const key = full + JSON.stringify(body ?? "");
  const earlier = kept.get(key);
  if (earlier && !earlier.isStale) return earlier.answer;
  const answer = call(full, body).catch((error) => {
    entry.isLasting = false;
    if (earlier && error.status === 503) return earlier.answer;
    throw error;
  });
  const entry = { answer, isLasting, isStale: false };
  kept.delete(key);
  kept.set(key, entry);
  for (const old of [...kept.keys()].slice(0, -200)) kept.delete(old);
  return answer;
}

/** Has what may have changed asked for again. */
export function expire() {
  for (const entry of kept.values()) entry.isStale ||= !entry.isLasting;
}

/** Nothing for an external game. @param {string} game @returns {Promise<Look | undefined>} */
export async function lookOf(game) {
  return (await allLooks()).games.find((look) => look.name === game);
}

/** @returns {Promise<Looks>} */
export function allLooks() {
  return ask("games", { isLasting: true });
}
