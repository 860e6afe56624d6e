// A person at the board.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Office, checkLayout, launchBrowser, towerOn, visit } from "./harness.js";

const office = new Office();
let browser, url;

before(async () => {
  ({ url } = await office.start(["dashboard"]));
  browser = await launchBrowser();
});

after(async () => {
  await browser.close();
  await office.close();
});

const sit = (query, use) => visit(browser, `${url}#/play?${new URLSearchParams(query)}`, use);
const pick = (page, square) => page.locator(`[data-square="${square}"]`).click();
const marked = (page, mark) =>
  page
    .locator(`.square.${mark}`)
    .evaluateAll((all) => all.map((each) => each.dataset.square).sort());

async function awaitTurn(page, plies) {
  await page.waitForFunction((count) => document.querySelectorAll(".turn").length === count, plies);
  await page.getByText("Your move").waitFor();
}

async function pickAnything(page) {
  const shown = await page.locator("main").innerHTML();
  await page.locator(".square.movable, .square.target, [data-choice]").first().click();
  await page.waitForFunction((old) => document.querySelector("main").innerHTML !== old, shown);
}

async function askEngine(request) {
  const headers = { "Content-Type": "application/json" };
  return (
    await fetch(`${url}api/play`, { method: "POST", headers, body: JSON.stringify(request) })
  ).json();
}

test("Lines of Action shows the legal moves, and the engine answers one", () =>
  sit({}, async (page) => {
    await pick(page, "b1");
    await page.locator(".square.held").waitFor();
    assert.deepEqual(await marked(page, "target"), ["b3", "d3", "h1"]);
    await pick(page, "b4");
    await page.locator(".square.held").waitFor({ state: "detached" });
    await pick(page, "b1");
    await pick(page, "b3");
    await awaitTurn(page, 2);
    await pick(page, "e1");
    await checkLayout(page, "play-loa");

    await page.waitForURL(/moves=b1-b3\+/);
    await page.reload();
    await awaitTurn(page, 2);
    await page.getByRole("button", { name: "Take back" }).click();
    await awaitTurn(page, 0);
    assert.equal(await towerOn(page, "b1"), "L");
  }));

test("In pillar-dice the die limits the moves, and a tower can be split", async () => {
  // A seed that lets White move a knight on its first two turns.
  const game = { game: "pillar-dice", seed: 0 };
  const allows = async (moves, move) =>
    (await askEngine({ ...game, moves })).legal_moves?.some((each) => each.move === move);
  while (!(await allows("b1-d2 a7-a6", "d2(1)-f3")) || (await allows("", "e1-e2"))) ++game.seed;

  await sit({ ...game, level: 1 }, async (page) => {
    await awaitTurn(page, 0);
    assert.ok(!(await marked(page, "movable")).includes("e1"));
    await pick(page, "b1");
    await pick(page, "d2");
    await awaitTurn(page, 2);
    assert.equal(await towerOn(page, "d2"), "NP");
    await pick(page, "d2");
    await page.getByRole("button", { name: "Lift 2", pressed: true }).waitFor();
    await page.getByRole("button", { name: "Lift 1" }).click();
    await checkLayout(page, "play-pillar-dice");
    await pick(page, "f3");
    await awaitTurn(page, 4);
    assert.deepEqual([await towerOn(page, "d2"), await towerOn(page, "f3")], ["P", "N"]);
  });
});

test("A promotion asks for its piece", () =>
  sit({ game: "chess", moves: "a2a4 b7b5 a4b5 a7a6 b5a6 c8b7 a6b7 b8c6" }, async (page) => {
    await pick(page, "b7");
    await pick(page, "a8");
    await page.getByRole("button", { name: "knight", exact: true }).click();
    await page.getByText("bxa8=N").waitFor();
  }));

test("A new piece is placed by an empty hand alone", async () => {
  const { EMPTY_HAND, pickSquare } = await import("../../coordinator/api/page/hand.js");
  const legal = [
    { path: ["e5"], lifted: 0 },
    { path: ["a1", "a2"], lifted: 1 },
  ];
  assert.equal(pickSquare(legal, EMPTY_HAND, "e5").move, legal[0]);
  assert.equal(pickSquare(legal, pickSquare(legal, EMPTY_HAND, "a1").hand, "e5").move, undefined);
});

test("Searches that were taken back do not hold up the next, and a game outlasts a look at the runs", () =>
  sit({ level: 7 }, async (page) => {
    for (let round = 0; round < 3; ++round) {
      await pick(page, "b1");
      await pick(page, "b3");
      await page.getByText("The engine is thinking").waitFor();
      await page.getByRole("button", { name: "Take back" }).click();
      await awaitTurn(page, 0);
    }
    await page.getByRole("combobox", { name: "Level" }).selectOption("1");
    await pick(page, "b1");
    await pick(page, "b3");
    await awaitTurn(page, 2);
    await page.getByRole("link", { name: "Runs" }).click();
    await page.getByText("There are no runs yet").waitFor();
    await page.getByRole("link", { name: "Play" }).click();
    await awaitTurn(page, 2);
  }));

test("A finished game says who won, and takes no more moves", () =>
  sit({ game: "chess", side: "second", moves: "f2f3 e7e5 g2g4" }, async (page) => {
    await pick(page, "d8");
    await pick(page, "h4");
    await page.getByText("You win by checkmate").waitFor();
    assert.deepEqual(await marked(page, "movable"), []);
  }));

test("Every game can be chosen and played, by whatever the page offers", async () => {
  const { games } = await (await fetch(`${url}api/games`)).json();
  // Only the title tells a new game from the last, so each choice has to change it.
  await sit({ game: games.at(-1).name, level: 1, side: "second" }, async (page) => {
    await page.evaluate(() => (Math.random = () => 0.5));
    await awaitTurn(page, 1);
    for (const { name, title } of games) {
      assert.notEqual(await page.title(), `${title} · spar`);
      await page.getByRole("combobox", { name: "Game" }).selectOption(name);
      await page.waitForFunction((text) => document.title === `${text} · spar`, title);
      for (const plies of [1, 3, 5]) {
        await awaitTurn(page, plies);
        while ((await page.locator(".turn").count()) === plies) await pickAnything(page);
      }
      await awaitTurn(page, 7);
      if (name === "bashni") await checkLayout(page, "play-bashni");
    }
  });
});
