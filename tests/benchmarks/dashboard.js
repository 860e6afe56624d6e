// Usage: node tests/benchmarks/dashboard.js [pages | load]
// pages: how long each view of a million-game run takes to open, against a run of 10,000 games.
// load: a run's games a second with a page open on it, against none, in alternating spells.
// Chromium shares the machine's cores with the run. `scripts/test --browser` installs what it needs.
import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { Office, launchBrowser } from "../browser/harness.js";

const LOA = { game: "loa", limit: { depth: 1 } };
const PLAYERS = [{ name: "new" }, { name: "old", weights: "plain" }];
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** Until the view is there, with all charts that are in sight. The median of five new tabs. */
async function secondsToOpen(browser, url, selector) {
  const times = [];
  for (let round = 0; round < 5; ++round) {
    const page = await browser.newPage();
    await page.goto(url, { waitUntil: "commit" });
    const opened = await page.waitForFunction((wanted) => {
      const blank = [...document.querySelectorAll("spar-chart:empty")];
      const isDrawn = blank.every((chart) => chart.getBoundingClientRect().top > innerHeight);
      return document.querySelector(wanted) && isDrawn && performance.now();
    }, selector);
    times.push((await opened.jsonValue()) / 1000);
    await page.close();
  }
  return times.sort((a, b) => a - b)[2];
}

async function pages(browser, games) {
  const office = new Office();
  office.run({ ...LOA, players: PLAYERS, match: { games } });
  office.run({ ...LOA, tune: { games, method: "adaptive" } });
  office.run({ ...LOA, openings: { games, plies: games < 100_000 ? 2 : 3 } });
  const { url } = await office.start(["dashboard"]);
  const views = {
    overview: ["", ".run"],
    match: ["runs/1", "canvas"],
    tune: ["runs/2", "canvas"],
    openings: ["runs/3", ".board"],
    "last games": [`runs/1/games?from=${games - 50}`, "tbody tr"],
    "last game": [`runs/1/games/${games - 1}`, ".board"],
  };
  const times = {};
  for (const [name, [path, selector]] of Object.entries(views))
    times[name] = await secondsToOpen(browser, `${url}#/${path}`, selector);
  await office.close();
  return times;
}

async function comparePages(browser) {
  const [small, large] = [await pages(browser, 10_000), await pages(browser, 1_000_000)];
  for (const name of Object.keys(small)) {
    const figures = [small[name], large[name], large[name] / small[name]].map((each) =>
      each.toFixed(2),
    );
    console.log(
      `${name.padEnd(12)} ${figures[0]} s, at a million ${figures[1]} s: ratio ${figures[2]}`,
    );
  }
}

async function compareLoad(browser, rounds = 12, spell = 8000) {
  const office = new Office();
  const config = office.write({
    game: "loa",
    limit: { nodes: 1000 },
    players: PLAYERS,
    match: { games: 1e7 },
  });
  const { url } = await office.start(["match", config, "--cores", `${availableParallelism()}`]);
  const games = async () =>
    +(await (await fetch(`${url}metrics`)).text()).match(/\nspar_games_total (\d+)/)[1];
  const page = await browser.newPage();
  const rateAt = async (address) => {
    await page.goto(address);
    await sleep(1500);
    const [first, start] = [await games(), performance.now()];
    await sleep(spell);
    return (((await games()) - first) * 1000) / (performance.now() - start);
  };
  const ratios = [];
  for (let round = 0; round < rounds; ++round) {
    const closed = await rateAt("about:blank");
    ratios.push((await rateAt(`${url}#/runs/1`)) / closed);
  }
  const spread = Math.sqrt(mean(ratios.map((ratio) => (ratio - mean(ratios)) ** 2)) / (rounds - 1));
  console.log(
    `games a second, open over closed: ${mean(ratios).toFixed(3)} ± ${(2.2 * spread).toFixed(3)}`,
  );
  await office.close();
}

const browser = await launchBrowser();
if (process.argv[2] !== "load") await comparePages(browser);
if (process.argv[2] !== "pages") await compareLoad(browser);
await browser.close();
