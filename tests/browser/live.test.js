// The dashboard of a coordinator at work.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, test } from "node:test";
import {
  Office,
  REFUSED_OR_GONE,
  checkLayout,
  goBack,
  launchBrowser,
  plotted,
  visit,
} from "./harness.js";

const ENDLESS = {
  game: "loa",
  name: "endless",
  players: [{ name: "new" }, { name: "old", weights: "plain" }],
  limit: { nodes: 1000 },
  match: { games: 1_000_000 },
};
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
  const { url, state } = await serve(context, "sesame");
  const use = async (page) => {
    const signIn = async (token) => {
      await page.getByLabel("Token").fill(token);
      await page.keyboard.press("Enter");
    };
    await signIn("barley");
    await page.getByText("the token is wrong").waitFor();
    await checkLayout(page, "sign-in");
    await signIn("sesame");
    await page.getByText(/\d\s(s|min|days)\sleft/).waitFor();
    const seen = await page.locator(".progress").innerText();
    await page.waitForFunction(
      (text) => document.querySelector(".progress").innerText !== text,
      seen,
    );
    await checkLayout(page, "overview");
    await page.getByRole("link", { name: "Workers" }).click();
    await page.getByRole("cell", { name: "trusted" }).waitFor();
    await checkLayout(page, "workers");
    await goBack(page);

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

    await page.getByRole("button", { name: "Sign out" }).click();
    await page.getByLabel("Token").waitFor();
    await page.reload();
    await page.getByLabel("Token").waitFor();
    assert.ok(!(await page.locator("body").innerText()).includes("endless"));
  };
  await visit(browser, url, use, REFUSED_OR_GONE);
});

test("A double click on Pause does not resume", async (context) => {
  const { url, state } = await serve(context, "");
  await visit(browser, `${url}#/runs/1`, async (page) => {
    const { x, y } = await page.getByRole("button", { name: "Pause" }).boundingBox();
    await page.mouse.click(x + 20, y + 10);
    await page.locator('.badge[data-state="paused"]').waitFor();
    assert.equal(
      await page.evaluate((at) => document.elementFromPoint(...at).textContent, [x + 20, y + 10]),
      "Pause",
    );
    await page.mouse.click(x + 20, y + 10);
    assert.ok(await page.getByRole("button", { name: "Pause" }).isDisabled());
    assert.equal(state(), "paused");
  });
});

test("When the server hangs, nothing looks live and each button says so, until it is back", async (context) => {
  const { url, child } = await serve(context, "");
  const use = async (page) => {
    await page.getByText(/games\/s/).waitFor();
    child.kill("SIGSTOP");
    await page.getByText("This is how things stood at").waitFor();
    await page.getByText("was running").waitFor();
    await page.getByText("new against old").waitFor();
    assert.doesNotMatch(await page.locator("main").innerText(), /games\/s|\sleft/);
    assert.ok(await page.getByRole("button", { name: "Pause" }).isDisabled());
    await page.getByRole("button", { name: "Copy summary" }).click();
    await page.getByText("Could not copy the summary: spar is not answering").waitFor();
    await checkLayout(page, "silent");
    await page.getByRole("link", { name: "Ratings" }).click();
    await page.getByText("This view will appear when spar answers again").waitFor();
    child.kill("SIGCONT");
    await page.getByRole("link", { name: "old" }).waitFor();
    assert.equal(await page.locator(".silent").count(), 0);
  };
  await visit(browser, `${url}#/runs/1`, use, REFUSED_OR_GONE);
});

test("A chart that is out of sight is current when the page is printed", async (context) => {
  const { url } = await serve(context, "");
  await visit(browser, `${url}#/runs/1`, async (page) => {
    await page.setViewportSize({ width: 375, height: 200 });
    const first = (await plotted(page, "Elo")).at(-1).x;
    const games = (text) => Number(text.match(/[\d,]+/)[0].replaceAll(",", ""));
    while (games(await page.locator(".progress").innerText()) <= first)
      await page.waitForTimeout(100);
    const [shown, drawn] = await page.evaluate(() => {
      dispatchEvent(new Event("beforeprint"));
      const { datasets } = window.Chart.getChart(document.querySelector('[aria-label="Elo"]')).data;
      return [document.querySelector(".progress").innerText, datasets[0].data.at(-1).x];
    });
    assert.ok(games(shown) - drawn < 2, "Only half a pair may be missing.");
  });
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
