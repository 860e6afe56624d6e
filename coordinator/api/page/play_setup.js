// Beside the board: which game to play, its rules, and the other games in progress.
import { address, amend, href, redraw } from "./address.js";
import { colourOf, disc } from "./board.js";
import { h } from "./dom.js";
import { choice } from "./fields.js";
import { counted, figure } from "./figures.js";
import { button, card, note } from "./parts.js";
import { otherGames, saveGame } from "./saved_games.js";

export function newSeed() {
  return `${Math.floor(Math.random() * 1e9)}`;
}

/** @param {Looks} looks */
function otherGameLinks(looks) {
  const links = otherGames(address.query).map((query) => {
    const title = looks.games.find(({ name }) => name === query.game)?.title ?? query.game;
    const moves = counted(Math.ceil(query.moves.split(" ").length / 2), "move");
    return h("a", { href: href(["play"], query) }, `${title}, after ${moves}`);
  });
  return links.length > 0 && h("div.row", {}, h("span.note", {}, "Also in progress:"), links);
}

/** @param {Looks} looks @param {Look} look @param {number} level @param {boolean} isInProgress */
export function setUpCard(looks, look, level, isInProgress) {
  /** @param {Record<string, string>} changes */
  const begin = (changes) => {
    if (isInProgress && !confirm("Give up the game in progress, and begin a new one?"))
      return redraw();
    saveGame(address.query, false);
    const { game, side } = address.query;
    location.hash = href(["play"], { game, side, level: `${level}`, seed: newSeed(), ...changes });
  };
  const games = looks.games.map(({ name, title }) => [name, title]);
  const levels = looks.levels.map((each) => [
    `${each.level}`,
    `${each.level}: ${figure(each.nodes)} nodes`,
  ]);
  const sides = /** @type {Side[]} */ (["first", "second"]).map((side) => [
    side,
    colourOf(look, side),
  ]);
  return card(
    "Set-up",
    h(
      "div.row.filters",
      {},
      choice("Game", look.name, games, (game) => begin({ game })),
      choice("Level", `${level}`, levels, (value) => amend({ level: value })),
      choice("You play", address.query.side, sides, (side) => begin({ side })),
      button("New game", () => begin({})),
    ),
    otherGameLinks(looks),
  );
}

/** @param {Look} look @param {Side} person */
export function rulesCard(look, person) {
  const pieces = Object.entries(look.pieces).map(([letter, { meaning, moves }]) =>
    h(
      "li",
      {},
      disc(look, person === "first" ? letter : letter.toLowerCase()),
      h("span", {}, "A ", h("strong", {}, meaning), ` ${moves}.`),
    ),
  );
  return card(
    "Rules",
    look.how_to_play.split("\n").map((paragraph) => h("p", {}, paragraph)),
    h("ul.pieces", {}, pieces),
    note(`Source: ${look.rules_source}.`),
  );
}
