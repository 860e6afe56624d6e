// Draws the view that the address names, and keeps it up to date.
import { address, href, redraw, settleScroll } from "./address.js";
import { Refusal, call, expire, hasToken, server, session, useToken } from "./api.js";
import { askFor, h, morph } from "./dom.js";
import { dateText } from "./figures.js";
import { followCurrentTurn } from "./moves.js";
import { newRunView } from "./new_run.js";
import { noticeBar, tell } from "./notice.js";
import { button, card, linkButton, note, warning } from "./parts.js";
import { playView } from "./play.js";
import { ratingsView } from "./ratings.js";
import { report } from "./report.js";
import { runView } from "./run.js";
import { runsView } from "./runs.js";
import { workersView } from "./workers.js";

/** @type {Map<string | undefined, () => Promise<View>>} */
const SECTIONS = new Map([
  ["ratings", ratingsView],
  ["workers", workersView],
  ["play", playView],
  ["new", newRunView],
]);

/** @type {View["keys"]} */
let activeKeys;
let drawings = 0;

/** @param {string | null} token */
function signInWith(token) {
  useToken(token);
  tell("");
}

/** @param {string} reason @returns {View} */
function signInView(reason) {
  const field = { type: "password", "aria-label": "Token", autocomplete: "current-password" };
  const content = card(
    "Sign in",
    note("Give your token. It is kept until you sign out, or close this tab."),
    // People are given their line of the coordinator's file, with their name first.
    askFor(field, "Sign in", (line) => signInWith(line.trim().replace(/^.*:\s+/, ""))),
    hasToken() && warning(reason),
  );
  return { title: "Sign in", content };
}

/** @returns {Promise<View & {user?: Session}>} */
async function viewOfAddress() {
  const [section, ...rest] = address.path;
  const view = () => {
    if (section === "runs" && rest.length > 0) return runView(rest);
    return report ? runView([`${report.run}`]) : (SECTIONS.get(section) ?? runsView)();
  };
  const [user, drawn] = await Promise.allSettled([session(), view()]);
  const signedIn = user.status === "fulfilled" ? user.value : undefined;
  if (drawn.status === "fulfilled") return { ...drawn.value, user: signedIn };
  const error = drawn.reason;
  if (!(error instanceof Refusal)) throw error;
  if (error.status === 401) return signInView(error.message);
  const [label, target] =
    section === "play"
      ? ["New game", href(["play"], { game: "loa" })]
      : ["Back to the start", href([])];
  const content =
    error.status === 503
      ? card("Not loaded", note("This view will appear when spar answers again."))
      : [warning(error.message), h("div.row", {}, linkButton(label, target))];
  return { title: "Not shown", content, user: signedIn };
}

/** @param {Session | undefined} user */
function masthead(user) {
  const [section = "runs"] = address.path;
  const links = ["Runs", "Ratings", "Workers", "Play"].map((label) => {
    const name = label.toLowerCase();
    const isOpen = name === (section === "new" ? "runs" : section);
    return h(
      "a",
      { href: href(name === "runs" ? [] : [name]), "aria-current": isOpen && "page" },
      label,
    );
  });
  return h(
    "header",
    {},
    h("a.brand", { href: href([]) }, "spar"),
    report
      ? h("span.note", {}, `Report, written ${dateText(report.written, true)}`)
      : h("nav", {}, links),
    h(
      "span.user",
      {},
      user &&
        hasToken() && [h("span.note", {}, user.name), button("Sign out", () => signInWith(null))],
    ),
    server.isSilent &&
      h(
        "p.silent",
        { role: "status" },
        `spar is not answering. This is how things stood at ${server.heard.toLocaleTimeString()}.`,
      ),
  );
}

async function draw() {
  const mine = ++drawings;
  const wasSilent = server.isSilent;
  const view = await viewOfAddress();
  if (mine !== drawings) return;
  // Its first parts were made as if they were live.
  if (server.isSilent && !wasSilent) return redraw();
  const [header, main, aside] = document.body.children;
  morph(header, masthead(view.user));
  morph(main, h("main.stacked", {}, view.content));
  morph(aside, noticeBar());
  document.title = `${view.title} · spar`;
  activeKeys = view.keys;
  settleScroll();
  followCurrentTurn();
}

// It rests far longer than it works, so that a heavy view cannot slow the run that it shows.
async function keepUpToDate() {
  const start = performance.now();
  try {
    if (drawings > 0 && document.hidden) return;
    if (server.isSilent) await call("session").catch(() => {});
    expire();
    await draw();
  } finally {
    const rest = Math.min(Math.max(30 * (performance.now() - start), 2000), 5000);
    if (!report) setTimeout(keepUpToDate, rest);
  }
}

addEventListener("redraw", draw);
addEventListener("visibilitychange", () => {
  expire();
  if (!document.hidden) draw();
});
addEventListener("keydown", (event) => {
  const isTyping =
    event.target instanceof Element && event.target.matches("input, select, textarea");
  const action = activeKeys?.[event.key];
  if (!action || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
keepUpToDate();
