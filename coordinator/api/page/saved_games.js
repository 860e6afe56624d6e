// The games in progress against the engine, which the browser keeps. Each is the query of its address.

/** @param {Record<string, string>} query */
function keyOf({ game, side, seed }) {
  return `${[game, side, seed]}`;
}

/** The latest is last. @returns {Record<string, string>[]} */
export function savedGames() {
  return JSON.parse(localStorage.getItem("games") ?? "[]");
}

/** @param {Record<string, string>} query */
export function otherGames(query) {
  return savedGames().filter((saved) => keyOf(saved) !== keyOf(query));
}

/** @param {Record<string, string>} query */
export function savedGame(query) {
  return savedGames().find((saved) => keyOf(saved) === keyOf(query));
}

/** @param {Record<string, string>} query @param {boolean} isInProgress If not, it is forgotten. */
export function saveGame(query, isInProgress) {
  const { game, side, seed, level, moves } = query;
  const own = isInProgress ? [{ game, side, seed, level, moves }] : [];
  localStorage.setItem("games", JSON.stringify([...otherGames(query), ...own]));
}
