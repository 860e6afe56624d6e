// The dashboard of a coordinator at work.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, test } from "node:test";
import { Office, checkLayout, launchBrowser, visit } from "./harness.js";

const ENDLESS = {
  game: "loa",
  name: "endless",
  players: [{ name: "new" }, { name: "old", weights: "plain" }],
  limit: { nodes: 1000 },
  match: { games: 1_000_000 },
};
// What the console shows before the token is given, and however a dying server is met.
const REFUSED_OR_GONE = /status of (401|503)|net::ERR_/;
let browser;

before(async () => (browser = await launchBrowser()));
after(() => browser.close());

async function serve(context, token) {
  const office = new Office(token);
  context.after(() => office.close());
  const server = await office.start(
    ["serve", "--listen", "127.0.0.1:0", "--cores", "1"],
    /--connect \S+\n/,
  );
  const connect = ["--connect", server.log.match(/--connect (\S+)/)[1]];
  office.spar("submit", office.write(ENDLESS), ...connect);
  const state = () => JSON.parse(office.spar("status", "1", "--json", ...connect)).state;
  return { ...server, state };
}

test("With the token a run is watched, paused, resumed and stopped", async (context) => {
  const { url, state, child } = await serve(context, "sesame");
  const use = async (page) => {
    const signIn = async (token) => {
      await page.getByLabel("Token").fill(token);
      await page.keyboard.press("Enter");
    };
    await signIn("barley");
    await page.getByText("the token is wrong").waitFor();
    await checkLayout(page, "sign-in");
    await signIn("sesame");
    await page.getByText(/\d (s|min|days) left/).waitFor();
    await page.getByRole("cell", { name: "trusted" }).waitFor();
    const seen = await page.locator(".progress").innerText();
    await page.waitForFunction(
      (text) => document.querySelector(".progress").innerText !== text,
      seen,
    );
    await checkLayout(page, "overview");

    await page.getByRole("link", { name: /endless/ }).click();
    page.on("dialog", (dialog) => dialog.accept());
    for (const [action, wanted] of [
      ["Pause", "paused"],
      ["Resume", "running"],
      ["Stop", "stopped"],
    ]) {
      await page.getByRole("button", { name: action }).click();
      await page.locator(`.badge[data-state="${wanted}"]`).waitFor();
      assert.equal(state(), wanted);
      if (action === "Pause") await checkLayout(page, "paused");
    }

    child.kill();
    await page.getByText("spar is not answering").waitFor();
    await page.getByText("new against old").waitFor();
  };
  await visit(browser, url, use, REFUSED_OR_GONE);
});

test("A single run stays until its page has seen how it ended", async (context) => {
  const office = new Office("sesame");
  context.after(() => office.close());
  const { url, child } = await office.start(["match", office.write(ENDLESS), "--cores", "1"]);
  const exited = once(child, "exit");
  const use = async (page) => {
    await page.getByLabel("Token").fill("sesame");
    await page.keyboard.press("Enter");
    await page.locator('.badge[data-state="running"]').waitFor();
    await fetch(`${url}api/runs/1/stop`, {
      method: "POST",
      headers: { Authorization: "Bearer sesame" },
    });
    await page.locator('.badge[data-state="stopped"]').waitFor();
    assert.deepEqual(await exited, [1, null]);
  };
  await visit(browser, `${url}#/runs/1`, use, REFUSED_OR_GONE);
});

test("Without a token the page steers for spar's own user, and another site cannot even look", async (context) => {
  const { url, state } = await serve(context, "");
  await visit(browser, `${url}#/runs/1`, async (page) => {
    await page.getByRole("button", { name: "Pause" }).click();
    await page.locator('.badge[data-state="paused"]').waitFor();
  });

  const other = createServer((_, response) => response.end("another site")).listen(0, "127.0.0.1");
  await once(other, "listening");
  context.after(() => other.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${other.address().port}/`);
  for (const [route, method] of [
    ["status", "GET"],
    ["runs/1/stop", "POST"],
    ["play", "POST"],
  ]) {
    const target = `${url}api/${route}`;
    const answered = page.waitForResponse(target);
    await page.evaluate(
      ([to, by]) => fetch(to, { method: by, mode: "no-cors" }).catch(() => {}),
      [target, method],
    );
    assert.equal((await answered).status(), 403);
  }
  await page.close();
  assert.equal(state(), "paused");
});
