// A person at the board.
import assert from "node:assert/strict";
import { once } from "node:events";
import { after, before, test } from "node:test";
import {
  Office,
  PHONE,
  REFUSED_OR_GONE,
  checkLayout,
  downloaded,
  isInSight,
  launchBrowser,
  towerOn,
  visit,
} from "./harness.js";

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

async function drag(page, from, to) {
  const middle = async (square) => {
    const { x, y, width } = await page.locator(`[data-square="${square}"]`).boundingBox();
    return [x + width / 2, y + width / 2];
  };
  await page.mouse.move(...(await middle(from)));
  await page.mouse.down();
  await page.mouse.move(...(await middle(to)), { steps: 4 });
  await page.mouse.up();
}

/** The first seed with which the game after those moves is as wanted. */
async function seedWhere(request, isWanted) {
  for (let seed = 0; ; ++seed) if (isWanted(await askEngine({ ...request, seed }))) return seed;
}

async function awaitTurn(page, plies) {
  await page.waitForFunction((count) => document.querySelectorAll(".turn").length === count, plies);
  await page.getByText("Your move", { exact: true }).waitFor();
}

async function pickAnything(page) {
  const shown = await page.locator("main").innerHTML();
  await page.locator(".square.movable, .square.target, [data-choice]").first().click();
  await page.waitForFunction((old) => document.querySelector("main").innerHTML !== old, shown);
  await page.getByText("Sending your move").waitFor({ state: "detached" });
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
    await drag(page, "b7", "a8");
    await page.getByText("Promote to").waitFor();
    await checkLayout(page, "play-promotion");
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

test("Searches that were taken back do not hold up the next, and a game outlasts a reload elsewhere", () =>
  sit({ level: 7 }, async (page) => {
    for (let round = 0; round < 3; ++round) {
      await pick(page, "b1");
      await pick(page, "b3");
      await page.getByText("Thinking…").waitFor();
      await page.getByRole("button", { name: "Take back" }).click();
      await awaitTurn(page, 0);
    }
    await page.getByRole("combobox", { name: "Level" }).selectOption("1");
    await pick(page, "b1");
    await pick(page, "b3");
    await awaitTurn(page, 2);
    await page.getByRole("link", { name: "Runs" }).click();
    await page.getByText("There are no runs yet").waitFor();
    await page.reload();
    await page.getByRole("link", { name: "Play" }).click();
    await awaitTurn(page, 2);
  }));

test("A refused move says why", async () => {
  const refused = (query, from, to, reason) =>
    sit(query, async (page) => {
      await page.getByText("Your move").waitFor();
      await drag(page, from, to);
      await page.getByRole("alert").getByText(reason).waitFor();
      assert.notEqual(await towerOn(page, from), "");
      const touch = await page
        .locator(`[data-square="${from}"]`)
        .evaluate((square) => getComputedStyle(square).touchAction);
      assert.equal(touch, "none", "A finger would scroll the page.");

      await page.reload();
      await pick(page, from);
      await page.locator(".remark, .square.held").waitFor();
      await Promise.all([page.waitForResponse(/api\/play/), pick(page, to)]);
      assert.match(await page.locator(".remark").innerText(), new RegExp(reason));
    });
  await refused({ game: "bashni", moves: "c3-d4 f6-e5" }, "a3", "b4", "A capture is compulsory");
  await refused({ game: "chess", side: "second", moves: "e2e4 f7f6 d1h5" }, "g7", "g5", "in check");
  const seed = await seedWhere({ game: "pillar-dice" }, ({ face }) => face === "P");
  await refused(
    { game: "pillar-dice", seed },
    "b1",
    "c3",
    "The die does not allow it: only pawns move",
  );
});

test("A forced pass is asked for, and on a phone the board and the die's meaning stay in sight", async () => {
  const seed = await seedWhere({ game: "shatranj-dice" }, ({ face }) => face === "K");
  await sit({ game: "shatranj-dice", seed, level: 1 }, async (page) => {
    await page.getByText("There is no move").waitFor();
    await page.getByRole("button", { name: "Pass" }).click();
    await awaitTurn(page, 2);
  });
  await sit(
    { game: "citadel", seed: await seedWhere({ game: "citadel" }, ({ face }) => face === "L") },
    async (page) => {
      await page.setViewportSize(PHONE);
      await page.getByText("A man on top that reaches").scrollIntoViewIfNeeded();
      const meaning = page.getByText("unless you capture, go towards column a", { exact: true });
      assert.ok((await isInSight(page.locator(".board"))) && (await isInSight(meaning)));
      assert.ok(await meaning.evaluate((element) => element.scrollWidth <= element.clientWidth));
      await checkLayout(page, "play-citadel");
    },
  );
});

test("One can step back, resign, and download the game", () =>
  sit({ game: "chess", moves: "e2e4 e7e5" }, async (page) => {
    await page.getByRole("button", { name: "Back", exact: true }).click();
    await page.getByText("Looking back").waitFor();
    assert.deepEqual([await towerOn(page, "e7"), await marked(page, "movable")], ["p", []]);
    await page.keyboard.press("End");
    await awaitTurn(page, 2);
    page.once("dialog", (dialog) => dialog.accept());
    await page.getByRole("button", { name: "Resign" }).click();
    await page.getByText("The engine wins by resignation").waitFor();
    const pgn = await downloaded(page, "Download PGN");
    assert.match(pgn, /\[White "Human"\][^]*\n1\. e4 e5 0-1\n/);
    office.spar("replay", "chess", office.write(pgn, "game.pgn"));
  }));

test("A game in progress is given up only when asked, and a link to another leaves it", () =>
  sit({ game: "chess", seed: 1, moves: "e2e4 e7e5" }, async (page) => {
    await awaitTurn(page, 2);
    page.once("dialog", (dialog) => dialog.dismiss());
    await page.getByRole("combobox", { name: "Game" }).selectOption("loa");
    await page.waitForFunction(() => document.querySelector("select").value === "chess");
    await awaitTurn(page, 2);
    await page.goto(`${url}#/play?game=loa&seed=1&moves=b1-b3+a2-c2`);
    await page.getByRole("link", { name: "Chess, after 1 move" }).click();
    await page.getByRole("button", { name: "e5", exact: true }).first().waitFor();
    page.once("dialog", (dialog) => dialog.accept());
    await page.getByRole("button", { name: "New game" }).click();
    await awaitTurn(page, 0);
    assert.equal(
      await page.getByRole("link", { name: /, after/ }).innerText(),
      "Lines of Action, after 1 move",
    );
  }));

test("A link to other moves with the same dice leaves the game in progress", () =>
  sit({ game: "chess", seed: 1, level: 1, moves: "e2e4 e7e5 g1f3 b8c6" }, async (page) => {
    await awaitTurn(page, 4);
    await page.goto(`${url}#/play?game=chess&seed=1&level=1&moves=d2d4+d7d5`);
    await awaitTurn(page, 2);
    await drag(page, "a2", "a3");
    await awaitTurn(page, 4);
    for (const plies of [2, 0]) {
      await page.getByRole("button", { name: "Take back" }).click();
      await awaitTurn(page, plies);
    }
    await page.getByRole("link", { name: "Chess, after 2 moves" }).click();
    await page.getByRole("button", { name: "Nc6" }).waitFor();
  }));

test("A move that the server did not take says so, and never counts", async () => {
  const own = await office.start(["dashboard"]);
  const use = async (page) => {
    await awaitTurn(page, 0);
    own.child.kill("SIGKILL");
    await once(own.child, "exit");
    await drag(page, "b1", "b3");
    await page.getByText("Your move was not played: spar is not answering").waitFor();
    await office.start(["dashboard"], undefined, new URL(own.url).host);
    await page.locator(".silent").waitFor({ state: "detached" });
    await page.reload();
    await awaitTurn(page, 0);
    await drag(page, "c1", "c3");
    await awaitTurn(page, 2);
    assert.equal(await page.locator(".turn").first().innerText(), "c1-c3");
  };
  await visit(browser, `${own.url}#/play?level=1`, use, REFUSED_OR_GONE);
});

test("A finished game says who won, and takes no more moves", () =>
  sit({ game: "chess", side: "second", moves: "f2f3 e7e5 g2g4" }, async (page) => {
    await pick(page, "d8");
    await pick(page, "h4");
    await page.getByText("You win by checkmate", { exact: true }).waitFor();
    assert.deepEqual(await marked(page, "movable"), []);
  }));

test("Every game can be chosen and played, by whatever the page offers", async () => {
  const { games } = await (await fetch(`${url}api/games`)).json();
  // Only the title tells a new game from the last, so each choice has to change it.
  await sit({ game: games.at(-1).name, level: 1, side: "second" }, async (page) => {
    page.on("dialog", (dialog) => dialog.accept());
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
