// A coordinator with many runs, on which people start tests.
import assert from "node:assert/strict";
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

const office = new Office("ann: sesame");
const SPRT = { elo0: 0, elo1: 100 };
let browser, url, connect;

async function api(route, body) {
  const headers = { "Content-Type": "application/json", Authorization: "Bearer barley" };
  const method = body ? "POST" : "GET";
  return (
    await fetch(`${url}api/${route}`, { method, headers, body: JSON.stringify(body) })
  ).json();
}

async function allRunsEnded() {
  while ((await api("runs?state=open")).runs.length > 0);
}

before(async () => {
  // With this seed the tuned weights win every game of the first stage.
  office.write(
    { game: "loa", seed: 1, limit: { nodes: 30 }, match: { sprt: SPRT, then: "ltc.yaml" } },
    "stc.yaml",
  );
  office.write({ limit: { nodes: 60 }, match: { sprt: SPRT } }, "ltc.yaml");
  const engines = office.repository({ main: "plain", idle: "plain", "fix/search": "tuned" });
  const tokens = office.write("ann: sesame\nbob: barley\n", "tokens");
  office.run({
    game: "loa",
    name: "local",
    limit: { depth: 1 },
    players: [{ name: "a" }, { name: "b", weights: "plain" }],
    match: { games: 4 },
  });
  const server = await office.start(
    `serve --listen 127.0.0.1:0 --cores 1 --engines ${engines} --token-file ${tokens} --preset stc.yaml`.split(
      " ",
    ),
    /--connect \S+\n/,
  );
  url = server.url;
  connect = ["--connect", server.log.match(/--connect (\S+)/)[1]];
  for (let seed = 1; seed <= 70; ++seed) {
    const config = {
      game: "ataxx",
      name: `data ${seed}`,
      seed,
      limit: { depth: 1 },
      selfplay: { games: 1 },
    };
    await api("runs", { config: JSON.stringify(config) });
  }
  await allRunsEnded();
  browser = await launchBrowser();
});

after(async () => {
  await browser?.close();
  await office.close();
});

function asAnn(path, use) {
  const signedIn = async (page) => {
    await page.getByLabel("Token").fill("ann: sesame");
    await page.keyboard.press("Enter");
    await page.locator("header").getByText("ann").waitFor();
    await use(page);
  };
  return visit(browser, `${url}#/${path}`, signedIn, REFUSED_OR_GONE);
}

const awaitRows = (page, count) =>
  page.waitForFunction((wanted) => document.querySelectorAll(".run").length === wanted, count);

test("Runs are searched, filtered and paged, and Back keeps the place", () =>
  asAnn("", async (page) => {
    await awaitRows(page, 50);
    await page.getByRole("link", { name: "Older" }).click();
    await awaitRows(page, 21);
    const last = page.getByRole("link", { name: /^local/ });
    await last.scrollIntoViewIfNeeded();
    const place = await page.evaluate(() => scrollY);
    assert.ok(place > 300);
    await last.click();
    await page.getByText("a against b").waitFor();
    await goBack(page);
    await awaitRows(page, 21);
    await page.waitForFunction((wanted) => scrollY === wanted, place);

    await page.getByRole("searchbox").pressSequentially("DATA 6");
    await page.getByLabel("Owner").selectOption("bob");
    await page.getByLabel("Kind").selectOption("selfplay");
    // Those with a 6 in their names, and run 6.
    await awaitRows(page, 17);
    await page.waitForURL(/kind=selfplay/);
    await page.getByRole("link", { name: /^data 66/ }).click();
    await page.getByText("Training data").waitFor();
    await goBack(page);
    await awaitRows(page, 17);
    assert.equal(await page.getByRole("searchbox").inputValue(), "DATA 6");
    await page.getByLabel("With faults").check();
    await page.getByText("No run matches").waitFor();
  }));

test("Takes of a branch go from the form through both stages, and into the ratings", () =>
  asAnn("", async (page) => {
    await page.getByRole("link", { name: "New test" }).click();
    await page.getByLabel("Test", { exact: true }).fill("mine@idle mine@fix/search");
    await page.getByLabel("Base").fill("mine@mian");
    await page.keyboard.press("Enter");
    await page.getByText("did you mean 'main'").waitFor();
    await checkLayout(page, "new-test");
    await page.getByLabel("Base").fill("mine@main");
    await page.getByRole("button", { name: "Submit" }).first().dblclick();

    const stages = page.locator(".card", { hasText: "Stages against mine@main" });
    await stages.locator("table").nth(1).getByText("passed").waitFor();
    assert.match(
      await stages.innerText(),
      /30 nodes[^]*mine@idle[^]*mine@fix\/search\s+passed[^]*60 nodes[^]*mine@fix\/search\s+passed/,
    );
    assert.match(
      await page.locator(".facts").innerText(),
      /commit [0-9a-f]{10}, bench 110[^]*Play with tuned weights/,
    );
    await checkLayout(page, "takes");
    const status = JSON.parse(office.spar("status", "latest", "--json", ...connect));
    assert.deepEqual([status.run, status.owner], [73, "ann"]);
    await stages.getByRole("link", { name: "Run 73" }).click();
    await stages.getByRole("link", { name: "Run 72" }).waitFor();
    await checkLayout(page, "stage");

    await page.getByRole("link", { name: "Runs" }).click();
    await page.getByRole("searchbox").fill(status.setup.players[0].commit.slice(0, 12));
    await awaitRows(page, 2);
    assert.match(
      await page.locator(".run").first().innerText(),
      /ann[^]*mine@fix\/search \([0-9a-f]{7}\) vs mine@main[^]*passed/,
    );
    assert.match(
      await page.locator(".run").last().innerText(),
      /^mine@fix\/search and 1 more[^]*tuned weights/,
    );
    await checkLayout(page, "tests");

    await allRunsEnded();
    await page.getByRole("link", { name: "Ratings" }).click();
    const { ratings } = JSON.parse(office.spar("ratings", "--json", ...connect));
    const rated = (ref) =>
      ratings.find(({ setup }) => setup.ref === ref && setup.limit === "30 nodes");
    const commits = await plotted(page, "Elo by commit");
    const bounds = await plotted(page, "Elo by commit", 3);
    const point = (ref) =>
      [...commits, ...bounds].find(({ title }) =>
        title.includes(rated(ref).setup.commit.slice(0, 10)),
      );
    assert.equal(point("idle").y, rated("idle").elo);
    assert.equal(point("fix/search")?.y, rated("fix/search").at_least);
    assert.equal(point("fix/search").bound, "lower");
    assert.ok(!commits.includes(point("fix/search")), "A bound is not on the line.");
    assert.match(point("fix/search").text, /^> \+\d/);
    await page.getByText("An arrowhead is only a bound").waitFor();
    assert.ok(
      commits[0].title.includes(status.setup.players[1].commit.slice(0, 10)),
      "The base is first.",
    );
    assert.equal(await page.locator("tbody tr").count(), ratings.length);
    await checkLayout(page, "ratings");
  }));

test("A run that was never submitted is run again, with changes", () =>
  asAnn("runs/local", async (page) => {
    await page.getByRole("link", { name: "Again…" }).click();
    const config = page.getByLabel("Config");
    await config.fill((await config.inputValue()).replace("name: local", "name: deeper"));
    await page.getByLabel("Changes").fill("players.a.limit.depht=2");
    await page.getByRole("button", { name: "Submit" }).click();
    await page.getByText("did you mean 'depth'").waitFor();
    await checkLayout(page, "again");
    await page.getByLabel("Changes").fill("players.a.limit.depth=2");
    await page.getByRole("button", { name: "Submit" }).click();
    await page.getByText("changed since run").waitFor();
    await page.getByRole("heading", { name: "deeper finished" }).waitFor();
    assert.match(await page.locator(".facts").innerText(), /depth 2[^]*weights plain.*depth 1/);

    await page.getByRole("link", { name: "Again…" }).click();
    await page.getByRole("button", { name: "Submit" }).click();
    await page.getByText("That is the same run as").waitFor();
  }));
