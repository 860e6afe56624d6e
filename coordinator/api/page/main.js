// Draws the view that the address names, and keeps it up to date.
import { address, href, redraw } from "./address.js";
import { Refusal, expire, hasTriedToken, report, server, signIn } from "./api.js";
import { askFor, h, morph } from "./dom.js";
import { followCurrentTurn } from "./moves.js";
import { overview } from "./overview.js";
import { card, linkButton, note, warning } from "./parts.js";
import { lastGame, playView } from "./play.js";
import { runView } from "./run.js";

/** @type {View["keys"]} */
let activeKeys;
let drawings = 0;

/** @param {string} reason @returns {View} */
function signInView(reason) {
  const field = { type: "password", "aria-label": "Token", autocomplete: "current-password" };
  const form = askFor(field, "Sign in", (token) => {
    signIn(token);
    redraw();
  });
  const content = card(
    "Sign in",
    note("Give the token that spar was started with. It is kept until this tab is closed."),
    form,
    hasTriedToken() && warning(reason),
  );
  return { title: "Sign in", content };
}

/** Null if the server is silent. @returns {Promise<View | null>} */
async function viewOfAddress() {
  const [section, ...rest] = address.path;
  try {
    if (section === "runs" && rest.length > 0) return await runView(rest);
    if (report) return await runView([`${report.run}`]);
    return await (section === "play" ? playView() : overview());
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.status === 401) return signInView(error.message);
    if (error.status === 503) return null;
    const [label, target] =
      section === "play" ? ["New game", href(["play"])] : ["Back to the start", href([])];
    return {
      title: "Not shown",
      content: [warning(error.message), h("div.row", {}, linkButton(label, target))],
    };
  }
}

function masthead() {
  const isPlaying = address.path[0] === "play";
  const links = [
    h("a", { href: href([]), "aria-current": !isPlaying && "page" }, "Runs"),
    h("a", { href: !isPlaying && lastGame, "aria-current": isPlaying && "page" }, "Play"),
  ];
  return h(
    "header",
    {},
    h("a.brand", { href: href([]) }, "spar"),
    report ? h("span.note", {}, "report") : h("nav", {}, links),
    server.isSilent &&
      h(
        "span.silent",
        { role: "status", title: "`spar dashboard` shows a store's runs" },
        "spar is not answering",
      ),
  );
}

async function draw() {
  const mine = ++drawings;
  const view = await viewOfAddress();
  if (mine !== drawings) return;
  const [header, main] = document.body.children;
  morph(header, masthead());
  if (!view) return;
  morph(main, h("main.stacked", {}, view.content));
  document.title = `${view.title} · spar`;
  activeKeys = view.keys;
  followCurrentTurn();
}

// It rests far longer than it works, so that a heavy view cannot slow the run that it shows.
async function keepUpToDate() {
  const start = performance.now();
  try {
    expire();
    const isChoosing = document.activeElement instanceof HTMLSelectElement;
    if (drawings === 0 || !(document.hidden || isChoosing)) await draw();
  } finally {
    const rest = Math.min(Math.max(30 * (performance.now() - start), 2000), 5000);
    if (!report) setTimeout(keepUpToDate, rest);
  }
}

addEventListener("redraw", draw);
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement;
  const action = activeKeys?.[event.key];
  if (!action || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
keepUpToDate();
