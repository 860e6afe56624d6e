// Usage: node tests/benchmarks/dashboard.js [year | load]
// year: how long each view takes to open with 10,000 runs and ten million games, against a store of a
//   few runs; the bytes of its poll; and the server's memory with twelve pages. It needs 3 GB of disk.
// load: a run's games a second with a page open on it, against none, in alternating spells.
// Chromium shares the machine's cores with the run. `scripts/test --browser` installs what it needs.
import { readFileSync } from "node:fs";
import { availableParallelism, hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { Office, launchBrowser } from "../browser/harness.js";
import { makeYear } from "./year_of_runs.js";

const LOA = { game: "loa", limit: { depth: 1 } };
const PLAYERS = [{ name: "new" }, { name: "old", weights: "plain" }];
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** From a change of address until the view is there with its charts, and the bytes that it took. */
function openView(page, path, selector) {
  return page.evaluate(
    async ([hash, wanted]) => {
      const until = async (isSo) => {
        while (!isSo()) await new Promise((resolve) => setTimeout(resolve));
      };
      location.hash = "#/runs/none";
      await until(() => document.title.startsWith("Not shown"));
      performance.clearResourceTimings();
      const start = performance.now();
      location.hash = hash;
      await until(
        () => document.querySelector(wanted) && !document.querySelector("spar-chart:empty"),
      );
      const seconds = (performance.now() - start) / 1000;
      const sizes = new Map(
        performance.getEntriesByType("resource").map((each) => [each.name, each.transferSize]),
      );
      return {
        seconds,
        bytes: [...sizes.values()].reduce((sum, size) => sum + size, 0),
        urls: [...sizes.keys()],
      };
    },
    [`#/${path}`, selector],
  );
}

function viewsOf({ huge, wide, nine, forty, hundred, openings, faulty, test }) {
  return {
    runs: ["", ".run"],
    "oldest runs": ["?before=60", ".run"],
    "search for a branch": ["?search=mine@patch", ".run"],
    "search in vain": ["?search=nothing+such", ".runs:empty ~ .note"],
    filters: ["?kind=match&faults=true&state=finished", ".run"],
    "large tunes": ["?kind=tune&search=wide", ".run"],
    workers: ["workers", "td a"],
    "a machine's faults": [`workers?machine=${hostname()}`, "td a"],
    ratings: ["ratings", "canvas"],
    "search of ratings": ["ratings?search=tuned+weights", "td a"],
    "a test": [`runs/${test}`, "canvas"],
    "its config": [`runs/${test}/config`, "pre"],
    again: [`new?from=${test}`, "textarea"],
    "nine players": [`runs/${nine}`, "canvas"],
    "forty players": [`runs/${forty}`, "canvas"],
    "a hundred players": [`runs/${hundred}`, "canvas"],
    "2,000 parameters": [`runs/${wide}`, "canvas"],
    "search of those": [`runs/${wide}?search=p19&sort=percent`, "canvas"],
    explorer: [`runs/${openings}?line=b1-b3`, ".board"],
    "games of a line": [`runs/${openings}/games?line=b1-b3+a2-c2&from=1`, "h2 ~ .note"],
    faults: [`runs/${faulty}/games?faults=true`, "td a"],
    "last games": [`runs/${huge}/games?from=999999999`, "td a"],
    "filter of games": [`runs/${huge}/games?player=old&result=lost`, "td a"],
    "a rare ending": [`runs/${huge}/games?ending=crash`, ".filters ~ :is(.note, .scrolls)"],
    "a game": [`runs/${huge}/games/800`, "canvas"],
  };
}

async function measureStore(browser, office, runs, store) {
  const { url, child, log } = await office.start(
    ["serve", "--listen", "127.0.0.1:0", "--db", store],
    /--connect \S+\n/,
  );
  const seconds = async (work) => {
    const start = performance.now();
    await work();
    return (performance.now() - start) / 1000;
  };
  const rating = await seconds(async () => {
    while (!(await (await fetch(`${url}api/ratings`)).json()).current) await sleep(50);
  });
  const views = {};
  for (const [name, [path, selector]] of Object.entries(viewsOf(runs))) {
    const rounds = [];
    // A page keeps what cannot change, so each round has a new one.
    for (let round = 0; round < 5; ++round) {
      const page = await browser.newPage();
      await page.goto(`${url}#/runs/${runs.test}`);
      await page.locator("canvas").first().waitFor();
      rounds.push(await openView(page, path, selector));
      await page.close();
    }
    views[name] = { ...rounds[0], seconds: median(rounds.map((round) => round.seconds)) };
  }
  const urls = [...Object.values(views).flatMap((view) => view.urls), `${url}api/status`];
  for (const each of urls)
    await Promise.all(Array.from({ length: 12 }, async () => (await fetch(each)).arrayBuffer()));
  const megabytes =
    readFileSync(`/proc/${child.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] / 1024;
  const connect = ["--connect", log.match(/--connect (\S+)/)[1]];
  const status = await seconds(() => office.spar("status", ...connect));
  const small = office
    .spar("submit", office.write({ ...LOA, selfplay: { games: 2 } }), "--fresh", ...connect)
    .trim();
  office.spar("worker", "--cores", "1", "--idle-exit", "1", ...connect);
  const deletion = await seconds(() => office.spar("delete", small, ...connect));
  child.kill();
  return {
    views,
    others: {
      "first ratings, s": rating,
      "spar status, s": status,
      "spar delete, s": deletion,
      "server's peak, MB": megabytes,
    },
  };
}

async function compareStores(browser) {
  const office = new Office();
  const runs = makeYear(office);
  const small = await measureStore(browser, office, runs, "spar.db");
  const large = await measureStore(browser, office, runs, "year.db");
  const row = (few, many) => ({
    small: +few.toFixed(3),
    large: +many.toFixed(3),
    ratio: +(many / few).toFixed(1),
  });
  const views = Object.entries(large.views).map(([name, { seconds, bytes }]) => [
    name,
    { ...row(small.views[name].seconds, seconds), kB: Math.round(bytes / 1000) },
  ]);
  const others = Object.entries(large.others).map(([name, value]) => [
    name,
    row(small.others[name], value),
  ]);
  console.table(Object.fromEntries([...views, ...others]));
  await office.close();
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
if (process.argv[2] !== "load") await compareStores(browser);
if (process.argv[2] !== "year") await compareLoad(browser);
await browser.close();
