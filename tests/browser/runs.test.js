// Each view of finished runs, from the dashboard and from a report.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  Office,
  PHONE,
  built,
  checkLayout,
  downloaded,
  launchBrowser,
  plotted,
  towerOn,
  visit,
} from "./harness.js";

const MARKUP = `<img src=x onerror="alert(1)"></script>`;
const office = new Office();
const runs = {};
let browser, url;

before(async () => {
  const loa = { game: "loa", limit: { nodes: 100 } };
  const plain = { name: "plain", weights: "plain" };
  const mock = (habit) => ({
    name: MARKUP,
    command: built("tests/mock_engine"),
    args: ["loa", habit],
  });
  const configs = {
    sprt: {
      ...loa,
      players: [{ name: "new" }, { name: "old", weights: { base: "tuned", network: 0 } }],
      match: { games: 6000, sprt: { elo0: 0, elo1: 10 } },
    },
    league: {
      ...loa,
      players: [{ name: "tuned" }, plain, { name: "deeper", limit: { nodes: 300 } }],
      match: { games: 200 },
    },
    tune: {
      ...loa,
      players: [plain],
      tune: { games: 2000, check_games: 400, progress_checks: 3, progress_games: 100 },
    },
    chess: { ...loa, game: "chess", players: [plain], tune: { games: 400, check_games: 40 } },
    openings: { ...loa, openings: { games: 6000, plies: 2 } },
    grown: { ...loa, start_from: { moves: "d1-b3" }, openings: { games: 1000, grow: true } },
    dice: { ...loa, game: "pillar-dice", openings: { games: 400, plies: 1 } },
    data: {
      ...loa,
      game: "ataxx",
      start_from: { position: "x5o/7/3-3/7/7/7/o5x x", random_plies: 6 },
      selfplay: { games: 20 },
    },
    sweep: {
      ...loa,
      players: [
        { ...plain, limit: { nodes: 10 } },
        { ...plain, name: "plainer", limit: { nodes: 8 } },
        { name: "champion", limit: { nodes: 5000 } },
      ],
      match: { games: 12 },
    },
    mate: {
      ...loa,
      game: "chess",
      start_from: { moves: "e4 e5 Bc4 Nc6 Qh5 Nf6", random_plies: 2 },
      openings: { games: 43, plies: 1 },
    },
    external: {
      ...loa,
      game: "external",
      players: [mock("good"), { ...mock("good"), name: "b" }],
      match: { games: 2 },
    },
    nine: {
      ...loa,
      players: Array.from({ length: 9 }, (_, i) => ({
        name: `engine-version-${i}`,
        limit: { nodes: 10 * (i + 1) },
      })),
      match: { games: 20 },
    },
    crowd: {
      ...loa,
      players: Array.from({ length: 30 }, (_, i) => ({ name: `p${i}`, limit: { nodes: 5 + i } })),
      match: { games: 2 },
    },
    few: { ...loa, tune: { games: 100, check_games: 2, only: ["mobility", "quads"] } },
    flaky: {
      ...loa,
      limit: { depth: 1 },
      players: [{ ...mock("rare-crash"), name: "flaky" }, plain],
      match: { games: 400 },
    },
    faults: { ...loa, name: MARKUP, players: [mock("illegal"), plain], match: { games: 2 } },
  };
  for (const [name, config] of Object.entries(configs))
    runs[name] = office.run({ name, ...config });
  ({ url } = await office.start(["dashboard"]));
  browser = await launchBrowser();
});

after(async () => {
  await browser?.close();
  await office.close();
});

/** The same test of the live page and of the run's report. */
function testRun(title, name, use) {
  test(title, () =>
    visit(browser, `${url}#/runs/${runs[name].run}`, (page) => use(page, runs[name], name)),
  );
  test(`${title}, in a report`, () => {
    office.spar("report", `${runs[name].run}`, "--output", "report.html");
    const file = pathToFileURL(join(office.folder, "report.html")).href;
    return visit(browser, file, (page) => use(page, runs[name], `report-${name}`));
  });
}

/** Until it is drawn, the last view's elements would answer for it. */
async function openTab(page, name) {
  await page.getByRole("link", { name, exact: true }).click();
  await page.locator(".tabs [aria-current]", { hasText: name }).waitFor();
}

const exportedGames = (run) =>
  office.spar("export", `${run.run}`, "--format", "jsonl").trim().split("\n").map(JSON.parse);

test("The list says who played and how it ended, and leads to each run", () =>
  visit(browser, url, async (page) => {
    const row = (name) => page.locator(".run", { has: page.getByText(name, { exact: true }) });
    await row("league").waitFor();
    assert.equal(await page.locator(".run").count(), Object.keys(runs).length);
    assert.match(await row("sprt").innerText(), /new vs old[^]*100 nodes[^]*passed[^]*Elo/);
    assert.match(await row("sweep").innerText(), /champion ahead/);
    assert.match(await row(MARKUP).innerText(), /2 faults/);
    await checkLayout(page, "store");
    await row("league").click();
    await openTab(page, "Config");
    assert.equal(JSON.parse(await page.locator("pre").innerText()).match.games, 200);
  }));

testRun("Self-play shows its positions", "data", async (page, run, name) => {
  await page.getByText(run.positions.toLocaleString("en"), { exact: true }).waitFor();
  await page.getByRole("row", { name: new RegExp(`^stones ${run.endings.stones}`) }).waitFor();
  await checkLayout(page, name);
});

test("A board of Ataxx shows its gaps", () =>
  visit(browser, `${url}#/runs/${runs.data.run}/games/0`, async (page) => {
    assert.equal(await page.locator(".square.gap").getAttribute("data-square"), "d5");
    await checkLayout(page, "ataxx-game");
  }));

testRun("An SPRT shows its path to a bound", "sprt", async (page, run, name) => {
  const [match] = run.matches;
  const path = await plotted(page, "The LLR between its bounds");
  assert.deepEqual(path.at(-1), { x: run.games, y: match.sprt.llr });
  assert.ok(path.length > 10 && path.slice(0, -1).every(({ y }) => Math.abs(y) < match.sprt.upper));
  assert.deepEqual((await plotted(page, "Elo")).at(-1), {
    x: run.games,
    y: match.elo,
    half: match.elo95,
  });
  assert.deepEqual(await plotted(page, "Pairs by points scored"), match.pairs);
  await page.getByText(`${match.sprt.verdict} accepted`).waitFor();
  await page.getByRole("row", { name: /^connection/ }).waitFor();
  await checkLayout(page, name);
});

testRun("A crosstable shows each pairing from both sides", "league", async (page, run, name) => {
  const { wins, draws, games } = run.matches[0];
  const points = wins + draws / 2;
  for (const [title, own] of [
    ["tuned against plain", points],
    ["plain against tuned", games - points],
  ]) {
    const [score, count] = (await page.getByTitle(title).innerText()).split("\n");
    assert.ok(Math.abs(parseFloat(score) - (100 * own) / games) < 0.06);
    assert.equal(count.replace("½", ".5"), `${own}/${games}`);
  }
  assert.equal((await plotted(page, "Ratings")).at(-1).y, run.ratings[0].elo);
  await checkLayout(page, name);
});

test("A crosstable of nine fits a laptop", () =>
  visit(browser, `${url}#/runs/${runs.nine.run}`, async (page) => {
    const scroller = page.locator(".scrolls", { has: page.locator(".cross") });
    await scroller.waitFor();
    assert.equal(await page.locator("td .heat").count(), 72);
    assert.ok(await scroller.evaluate((element) => element.scrollWidth <= element.clientWidth));
    await checkLayout(page, "nine");
  }));

test("A crosstable of thirty has every pairing, ten opponents at a time, in a small poll", () =>
  visit(browser, `${url}#/runs/${runs.crowd.run}`, async (page) => {
    await page.getByText("too many for this page").waitFor();
    const shown = {};
    for (const first of [1, 11, 21]) {
      if (first > 1) await page.getByRole("link", { name: "Next" }).click();
      await page.getByText(`Opponents ${first} to ${first + 9} of 30`).waitFor();
      assert.equal(await page.locator("th.cross").first().innerText(), `${first}`);
      const scores = await page
        .locator("td .heat")
        .evaluateAll((cells) => cells.map((cell) => [cell.title, parseFloat(cell.innerText)]));
      assert.equal(scores.length, 10 * 29);
      Object.assign(shown, Object.fromEntries(scores));
    }
    const scroller = page.locator(".scrolls", { has: page.locator(".cross") });
    assert.ok(await scroller.evaluate((element) => element.scrollWidth <= element.clientWidth));
    await checkLayout(page, "thirty");
    for (const [typed, first] of [
      ["abc", 1],
      ["999", 30],
      ["2.5", 1],
    ]) {
      await page.goto(`${url}#/runs/${runs.crowd.run}?against=${typed}`);
      await page.getByText(`Opponents ${first} to`).waitFor();
    }
    for (const { players, wins, draws } of runs.crowd.matches) {
      assert.equal(shown[players.join(" against ")], 50 * wins + 25 * draws);
      assert.equal(shown[players.toReversed().join(" against ")], 100 - 50 * wins - 25 * draws);
    }
    const poll = await (await fetch(`${url}api/runs/crowd/brief`)).text();
    assert.ok(poll.length < 100_000);
  }));

testRun("A player who won every game is ranked first", "sweep", async (page, run) => {
  assert.deepEqual(
    run.ratings.map(({ elo }) => elo !== null),
    [true, true, false],
  );
  const row = page.getByRole("row", { name: /^\d\.\schampion/ });
  assert.match(await row.innerText(), /^1\./);
});

test("A tune has no verdict until its closing match has ended", () =>
  visit(browser, url, async (page) => {
    // Fetched once: a handler that fetches would throw if the page closed during a refresh.
    const target = `${url}api/runs/${runs.tune.run}/brief`;
    const json = { ...(await (await fetch(target)).json()), finished: false, state: "stopped" };
    await page.route(target, (route) => route.fulfill({ json }));
    await page.getByRole("link", { name: /^tune/ }).click();
    assert.equal(await page.getByText("over 400 games").innerText(), "so far, over 400 games");
  }));

testRun("The explorer ranks a mate first, and no single game as 100%", "mate", async (page) => {
  await page.getByText("White to move").waitFor();
  const [mate, ...others] = await page.locator("tbody tr").allInnerTexts();
  assert.match(mate, /^(Qxf7#|h5\W?f7)[^]*wins/);
  assert.equal(others.length, 42);
  for (const row of others) assert.doesNotMatch(row, /100\.0%/);
});

test("The chart of scores shows a forced win as such, keeps small scores apart, and leads to a move", () =>
  visit(browser, `${url}#/runs/${runs.sweep.run}/games/2`, async (page) => {
    const { scores, result, opening_plies: given } = exportedGames(runs.sweep)[2];
    assert.equal(result, "0-1");
    await page.getByText(/^Game 2: champion wins by/).waitFor();
    const canvas = page.getByRole("img", { name: "Scores", exact: true });
    await canvas.scrollIntoViewIfNeeded();
    const { ticks, tips, hundred, place } = await canvas.evaluate((element) => {
      const { data, options, scales } = window.Chart.getChart(element);
      const dataset = data.datasets.find(({ label }) => label === "champion (White)");
      const tip = (raw) => options.plugins.tooltip.callbacks.label({ dataset, raw, parsed: raw });
      return {
        ticks: scales.y.ticks.map(({ label }) => label),
        tips: dataset.data.map(tip),
        hundred: scales.y.ticks.find(({ label }) => label === "+100").value / scales.y.max,
        place: { x: scales.x.getPixelForValue(7.5), y: scales.y.getPixelForValue(0) },
      };
    });
    assert.equal(tips.at(-1), "champion (White): White wins in 1 ply");
    const whites = scores.filter((_, turn) => (given + turn) % 2 === 1);
    assert.ok(whites.some((score) => score > 1500 && score < 30000));
    whites.forEach((score, i) => {
      if (score < 30000) assert.equal(Number(tips[i].replace(/\D/g, "")), Math.abs(score));
    });
    assert.deepEqual([ticks[0], ticks.at(-1)], ["White wins", "Black wins"]);
    assert.ok(hundred > 0.2);
    await canvas.click({ position: place });
    await page.locator('.moves .note:text-is("7.") + .turn + .turn[aria-current]').waitFor();
    await checkLayout(page, "forced-win");
  }));

const column = (page, n) => page.locator(`tbody td:nth-child(${n})`).allInnerTexts();

testRun(
  "A tune shows its gain and what moved, and gives its weights",
  "tune",
  async (page, run, name) => {
    assert.equal((await plotted(page, "Elo against games")).at(-1).y, run.check.elo);
    const moved = ({ start, value }) => Math.abs(value - start);
    const sorted = run.parameters.toSorted((a, b) => moved(b) - moved(a));
    assert.deepEqual(
      await column(page, 1),
      sorted.slice(0, 50).map((each) => each.name),
    );
    const { start, value, value95 } = sorted[0];
    const cells = await page.locator("tbody tr:first-child td").allInnerTexts();
    assert.deepEqual(
      [1, 2, 4].map((i) => Number(cells[i].replace("−", "-"))),
      [start, value, value - start],
    );
    const path = await plotted(page, `The path of ${sorted[0].name}`);
    assert.deepEqual([path[0].y, path.at(-1).y, path.at(-1).half], [start, value, value95]);
    await checkLayout(page, name);

    assert.equal(
      await downloaded(page, "Download .yaml"),
      office.spar("export", "tune", "--format", "weights"),
    );
    await page.getByTitle("e5: square_d4").click();
    await page.waitForFunction(() => document.querySelectorAll(".weight").length === 1);
    assert.equal((await plotted(page, "The path of square_d4")).at(-1).y, run.weights.square_d4);
  },
);

testRun(
  "Chess has a heat map for each piece, and its weights in pages",
  "chess",
  async (page, run, name) => {
    const shown = await page.getByTitle("f3: knight_c3").innerText();
    assert.equal(Number(shown.replace("−", "-")), run.weights.knight_c3);
    assert.equal(await page.locator(".heat-map").count(), 7);
    await checkLayout(page, name);
    await page.getByRole("button", { name: "Parameter" }).click();
    await page.getByRole("button", { name: "Parameter ▾" }).waitFor();
    await page.getByRole("link", { name: "Next" }).click();
    await page.getByText("51 to 100 of").waitFor();
    assert.deepEqual(
      await column(page, 1),
      run.parameters.slice(50, 100).map((each) => each.name),
    );
  },
);

testRun("Weights that were not tuned have no heat map", "few", async (page) => {
  await page.getByRole("button", { name: "mobility", exact: true }).waitFor();
  assert.equal(await page.locator(".heat-map").count(), 0);
});

testRun("A match says what each player is, and copies its summary", "sprt", async (page) => {
  assert.match(await page.locator(".facts").innerText(), /new\s+weights tuned.*100 nodes/);
  await page.evaluate(() =>
    addEventListener(
      "copy",
      ({ clipboardData }) => (window.copied = clipboardData.getData("text/plain")),
    ),
  );
  await page.getByRole("button", { name: "Copy summary" }).click();
  await page.getByText("The summary is copied").waitFor();
  assert.equal(
    await page.evaluate(() => window.copied),
    office.spar("export", "sprt", "--format", "summary"),
  );
});

testRun(
  "Games are filtered, name their winner, and download as PGN",
  "league",
  async (page, run, name) => {
    await openTab(page, "Games");
    await page.getByLabel("Player").selectOption("plain");
    await page.getByLabel("Result").selectOption("plain lost");
    await page.getByLabel("Ending").selectOption("connection");
    const wanted = exportedGames(run)
      .slice(name.startsWith("report") ? -50 : 0)
      .filter(
        (game) =>
          game[game.result === "1-0" ? "second" : "first"] === "plain" &&
          game.ending === "connection",
      )
      .slice(0, 50);
    const numbers = `${wanted.map(({ number }) => number)}`;
    await page.waitForFunction(
      (text) =>
        `${[...document.querySelectorAll("td:first-child")].map((cell) => cell.innerText)}` ===
        text,
      numbers,
    );
    for (const outcome of await column(page, 4))
      assert.match(outcome, /^(tuned|deeper) wins by connection$/);
    await checkLayout(page, `${name}-games`);
    await page.locator("tbody a").first().click();
    const pgn = await downloaded(page, "Download PGN");
    assert.ok(pgn.includes(`[Round "${wanted[0].number + 1}"]`));
    assert.ok(office.spar("export", "league", "--format", "pgn").includes(pgn));
  },
);

testRun(
  "On a phone, an early fault is two taps away, with its reason and worker",
  "flaky",
  async (page, run, name) => {
    await page.setViewportSize(PHONE);
    const faults = exportedGames(run).filter((game) => game.fault?.length > 0);
    assert.ok(faults.length > 50 && faults[50].number < run.games - 50);
    await page.getByRole("link", { name: `${faults.length} faults` }).click();
    const worker = faults[0].fault.at(-1).replace("on worker ", "");
    await page.getByText(`${faults[0].fault[0]}, on ${worker}`).first().waitFor();
    await checkLayout(page, name);
    await page.getByRole("link", { name: "Next" }).click();
    await page.getByRole("link", { name: `${faults[50].number}`, exact: true }).click();
    assert.equal(
      await page.locator(".warning pre").textContent(),
      faults[50].fault.slice(1).join("\n"),
    );
    await checkLayout(page, `${name}-game`);
    await page.getByRole("link", { name: "Next game" }).click();
    await page.getByRole("heading", { name: `Game ${faults[51].number}:` }).waitFor();
    await page.getByRole("link", { name: "Back to the list" }).click();
    await page.getByRole("link", { name: `${faults[50].number}`, exact: true }).click();
    await page.getByRole("heading", { name: `Game ${faults[50].number}:` }).waitFor();
    if (name.startsWith("report")) return page.getByText(/^Report, written .*20\d\d/).waitFor();
    await page.getByRole("link", { name: worker }).click();
    await page.getByText(`#${run.run}, game ${faults.at(-1).number}`).waitFor();
    await checkLayout(page, "machine");
  },
);

testRun("The explorer goes deeper by a click, and back", "openings", async (page, run, name) => {
  await page.locator("tbody").getByRole("link", { name: "b1-b3" }).click();
  await page.getByText("White to move").waitFor();
  assert.deepEqual([await towerOn(page, "b1"), await towerOn(page, "b3")], ["", "L"]);
  const row = page.getByRole("row", { name: /^a7-c7/ });
  const line = run.lines.find(({ moves }) => moves.join(" ") === "b1-b3 a7-c7");
  const shown = (await row.innerText()).match(/([\d.]+)% ±/)[1];
  assert.ok(Math.abs(shown - 100 * (1 - line.first_score)) < 0.06);
  await row.click();
  await page.locator('[data-square="c7"][data-tower="l"]').waitFor();
  await checkLayout(page, name);
  await page.getByRole("link", { name: "Start" }).click();
  await page.locator('[data-square="b1"][data-tower="L"]').waitFor();
});

testRun(
  "The explorer sorts by a column, and takes a move on its board",
  "grown",
  async (page, run, name) => {
    const mainLine = page.getByRole("navigation", { name: "Main line" });
    await mainLine.waitFor();
    assert.deepEqual(await mainLine.locator("a").allInnerTexts(), run.main_line);
    assert.match(
      await page.getByRole("navigation", { name: "Line", exact: true }).innerText(),
      /^d1-b3/,
    );
    const links = (n) => page.locator(`tbody td:nth-child(${n}) > a`).allInnerTexts();
    assert.equal((await links(1))[0], run.main_line[0]);

    await page.getByRole("button", { name: "Games" }).click();
    await page.getByRole("button", { name: "Games ▾" }).click();
    await page.getByRole("button", { name: "Games ▴" }).waitFor();
    const games = (await links(2)).map((text) => Number(text.replace(",", "")));
    assert.deepEqual(
      games,
      games.toSorted((a, b) => a - b),
    );
    await checkLayout(page, name);

    const [from, to] = run.main_line[0].split(/[-x]/);
    await page.locator(`[data-square="${from}"]`).click();
    await page.locator(`[data-square="${to}"].target`).click();
    await page.getByText("Black to move").waitFor();
    assert.deepEqual(await mainLine.locator("a").allInnerTexts(), run.main_line.slice(1));
    await page.getByRole("button", { name: "Games ▴" }).waitFor();
  },
);

test("A line is looked up, and leads to its games", () =>
  visit(browser, `${url}#/runs/${runs.grown.run}`, async (page) => {
    const [first] = runs.grown.main_line;
    await page.getByLabel("Moves or a position").fill(`1... ${first}`);
    await page.getByRole("button", { name: "Look up" }).click();
    await page.getByText("Black to move").waitFor();
    await page.locator(".caption a").click();
    await page.getByText(`Games after ${first}`).waitFor();
    await page.getByRole("link", { name: "Next" }).click();
    await page.getByText(/of those from [1-9]/).waitFor();
    const numbers = await page.locator("tbody td:first-child").allInnerTexts();
    const played = exportedGames(runs.grown).filter(({ moves }) => moves[1] === first);
    assert.deepEqual(
      numbers,
      played.slice(50, 100).map(({ number }) => `${number}`),
    );
  }));

test("On a phone, the explorer's board and games stay in sight", () =>
  visit(browser, `${url}#/runs/${runs.openings.run}?line=b1-b3`, async (page) => {
    await page.setViewportSize({ width: 375, height: 667 });
    const games = page.locator("tbody tr:nth-child(25) td:nth-child(2)");
    await games.scrollIntoViewIfNeeded();
    for (const part of [page.locator(".board"), page.locator(".caption a"), games]) {
      const { y, height } = await part.boundingBox();
      assert.ok(y >= 0 && y + height <= 667);
    }
  }));

testRun(
  "A game with dice and towers is stepped through by keys",
  "dice",
  async (page, run, name) => {
    await page.getByRole("button", { name: "anything moves" }).click();
    await page.getByRole("button", { name: "anything moves", pressed: true }).waitFor();
    const faces = await page.locator(".rolls li").count();
    assert.equal(await page.locator(".rolls a").count(), faces);
    await page.locator("tbody").getByRole("link", { name: "e1-e2" }).click();
    await page.locator(".crumbs").getByRole("img", { name: "anything moves" }).waitFor();
    await page.locator('[data-square="e2"][data-tower="KP"]').waitFor();
    await checkLayout(page, name);

    await openTab(page, "Games");
    if (!name.startsWith("report")) await page.getByRole("link", { name: "Last" }).click();
    await page.getByRole("link", { name: "399" }).click();
    const { moves } = exportedGames(run)[399];
    await page.getByText("Use the arrow keys").waitFor();
    for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"])
      await page.keyboard.press(key);
    await page.getByText(`Black: ${moves[1].slice(2)}`).waitFor();
    assert.equal(await page.locator(".caption .die").count(), 1);
    await page.keyboard.press("End");
    await page.locator(".turn:last-child[aria-current]").waitFor();
    assert.equal(await page.locator(".board .disc").count(), 32);
    assert.ok((await page.locator(".board .height").count()) > 0);
    await checkLayout(page, `${name}-game`);
  },
);

testRun(
  "A game whose rules spar does not know has its moves",
  "external",
  async (page, run, name) => {
    await openTab(page, "Games");
    await page.getByRole("link", { name: "1", exact: true }).click();
    await page.getByText("No board").waitFor();
    assert.deepEqual(await page.locator(".turn").allInnerTexts(), exportedGames(run)[1].moves);
    await checkLayout(page, name);
  },
);

testRun("Names and an engine's output stay text", "faults", async (page, run, name) => {
  await page.getByText(`2 faults: ${MARKUP} lost 2 by illegal move`).waitFor();
  assert.equal(await page.title(), `${MARKUP} · spar`);
  await openTab(page, "Games");
  await page.getByRole("cell", { name: MARKUP }).first().waitFor();
  await checkLayout(page, name);
  await page.getByRole("link", { name: "0", exact: true }).click();
  assert.equal(
    await page.locator(".warning pre").textContent(),
    exportedGames(run)[0].fault.slice(1).join("\n"),
  );
  assert.equal(await page.locator("img").count(), 0);
});
