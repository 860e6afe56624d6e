// The API's answers. They are kept, so that a view can be drawn again for nothing.
import { answerInReport, report } from "./report.js";

const SILENCE = "spar is not answering";

export const server = { isSilent: false, heard: new Date() };

/** @type {Map<string, {answer: Promise<any>, isLasting: boolean, isStale: boolean}>} */
const kept = new Map();

export class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** Whether what the page shows is how things are now. */
export function isLive() {
  return !report && !server.isSilent;
}

/** @param {string | null} token Null signs out. */
export function useToken(token) {
  if (token === null) sessionStorage.removeItem("token");
  else sessionStorage.setItem("token", token);
  kept.clear();
}

export function hasToken() {
  return sessionStorage.getItem("token") !== null;
}

/**
 * @param {string} route @param {object} [body] For a POST.
 * @param {number} [patience] In seconds, after which the server counts as silent.
 */
export async function call(route, body, patience = 8) {
  const headers = new Headers({ "Content-Type": "application/json" });
  const token = sessionStorage.getItem("token");
  if (token !== null && /^[!-~]+$/.test(token)) headers.set("Authorization", `Bearer ${token}`);
  let response, answer;
  try {
    response = await fetch(`api/${route}`, {
      method: body ? "POST" : "GET",
      headers,
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(1000 * patience),
    });
    answer = await response.json();
  } catch {
    response = undefined;
  }
  server.isSilent = !response || response.status === 503;
  if (!response || server.isSilent) throw new Refusal(503, SILENCE);
  server.heard = new Date();
  // A token for an earlier spar at this address would keep out the user who started this one.
  if (response.status === 403) sessionStorage.removeItem("token");
  if (!response.ok) throw new Refusal(response.status, answer.error);
  return answer;
}

/** False for what a report leaves out. @param {string} route @param {Record<string, string>} [query] */
export function canAsk(route, query) {
  return !report || answerInReport(route, query) !== undefined;
}

/**
 * While the server is silent, it is not asked, and its last answer stands.
 * @param {string} route
 * @param {{query?: Record<string, string>, body?: object, isLasting?: boolean}} [options]
 * @returns {Promise<any>}
 */
export async function ask(route, { query, body, isLasting = false } = {}) {
  if (!canAsk(route, query)) throw new Refusal(404, "this is not in the report");
  if (report) return answerInReport(route, query);
  const full = query ? `${route}?${new URLSearchParams(query)}` : route;
  const key = full + JSON.stringify(body ?? "");
  const earlier = kept.get(key);
  if (earlier && (!earlier.isStale || server.isSilent)) return earlier.answer;
  if (server.isSilent) throw new Refusal(503, SILENCE);
  const answer = call(full, body).catch((error) => {
    Object.assign(entry, { isLasting: false, isStale: true });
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

/** @returns {Promise<Session>} */
export async function session() {
  return report ? { name: null, may_submit: false, presets: [] } : ask("session");
}
