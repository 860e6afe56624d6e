// The games in progress against the engine, which the browser keeps. Each is the query of its address.

/** Whether `a` is `b`, or an earlier moment of it. @param {Record<string, string>} a @param {Record<string, string>} b */
function leadsTo(a, b) {
  const isAlike = ["game", "side", "seed"].every((key) => a[key] === b[key]);
  return isAlike && (!a.moves || `${b.moves} `.startsWith(`${a.moves} `));
}

/** The latest is last. @returns {Record<string, string>[]} */
export function savedGames() {
  return JSON.parse(localStorage.getItem("games") ?? "[]");
}

/** @param {Record<string, string>} query */
export function otherGames(query) {
  return savedGames().filter((saved) => !leadsTo(saved, query));
}

/** That game, as far as it has come. @param {Record<string, string>} query */
export function savedGame(query) {
  return savedGames().findLast((saved) => leadsTo(query, saved));
}

/**
 * @param {Record<string, string>} query @param {boolean} isInProgress If not, it is forgotten.
 * @param {Record<string, string>} before What it was until now.
 */
export function saveGame(query, isInProgress, before = query) {
  const { game, side, seed, level, moves } = query;
  const own = isInProgress ? [{ game, side, seed, level, moves }] : [];
  const others = otherGames(before).filter((saved) => !leadsTo(saved, query));
  localStorage.setItem("games", JSON.stringify([...others, ...own]));
}
