// A report holds the API's answers for one run, with its lists whole. This answers from those as the
// server would.

/** @type {Record<string, any> | null} */
const embedded = JSON.parse(document.getElementById("answers")?.textContent ?? "null");
const PAGE_SIZE = 50;

/** @type {{run: number, written: string} | null} */
export const report = embedded?.report ?? null;

/** @param {Game[]} all @param {Record<string, string>} query @returns {GameList} */
function gameList(all, { from, player, result, ending, faults }) {
  const found = all.filter((game) => {
    const outcome = game.winner === null ? "" : game.winner === player ? "won" : "lost";
    return (
      (!player || [game.first, game.second].includes(player)) &&
      (!result || [game.result, outcome].includes(result)) &&
      (!ending || game.ending === ending) &&
      (!faults || game.fault.length > 0)
    );
  });
  const rest = found.filter(({ number }) => number >= Number(from ?? 0));
  return {
    games: rest.slice(0, PAGE_SIZE),
    found: found.length,
    page_size: PAGE_SIZE,
    next: rest[PAGE_SIZE]?.number ?? null,
    players: [...new Set(all.flatMap(({ first, second }) => [first, second]))].sort(),
    endings: [...new Set(all.map((game) => game.ending))].sort(),
  };
}

/** @param {ParameterList} all @param {Record<string, string>} query @returns {ParameterList} */
function parameterList(all, { search = "", sort, from }) {
  const words = search.toLowerCase().split(/\s+/);
  /** @param {Parameter} parameter */
  const moved = ({ name, start, value }) => {
    if (name === search) return Infinity;
    if (sort === "config" || value === start) return 0;
    return Math.min(Math.abs((value - start) / (sort === "percent" ? start : 1)), Number.MAX_VALUE);
  };
  const found = all.parameters
    .filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)))
    .sort((a, b) => moved(b) - moved(a));
  return {
    ...all,
    found: found.length,
    parameters: found.slice(Number(from ?? 0)).slice(0, PAGE_SIZE),
  };
}

/** Undefined for what it leaves out. @param {string} route @param {Record<string, string>} [query] */
export function answerInReport(route, query = {}) {
  const [, list, kind, number] = route.match(/^(runs\/\d+\/(games|parameters))(?:\/(\d+))?$/) ?? [];
  const all = embedded?.[list];
  if (!all)
    return embedded?.[[route, ...Object.entries(query).map((pair) => pair.join("="))].join("?")];
  if (number) return all.find((/** @type {Game} */ game) => game.number === Number(number));
  return kind === "games" ? gameList(all, query) : parameterList(all, query);
}
