// A match, an SPRT or a tournament.
import { MOST_SERIES, chart, settledRange } from "./chart.js";
import { crosstable } from "./crosstable.js";
import { endingsCard } from "./endings.js";
import { counted, eloText, figure, percent, signed } from "./figures.js";
import { card, columns, note, table, tiles } from "./parts.js";

/** @param {Strength & {games: number}} strength @returns {Point[]} */
export function eloPoint({ games, elo, elo95 }) {
  return elo === null ? [] : [{ x: games, y: elo, half: elo95 }];
}

/** @param {Figure} los */
function losText(los) {
  if (los !== null && los > 0.999) return "> 99.9%";
  return los !== null && los < 0.001 ? "< 0.1%" : percent(los);
}

/** @param {Match} match */
export function recordText({ wins, draws, losses }) {
  return [wins, draws, losses].map((games) => figure(games)).join(" – ");
}

/** @param {Sprt} test */
function verdictText({ verdict, elo0, elo1, out_of_openings }) {
  const [low, high] = [elo0, elo1].map((elo) => `${elo}`.replace("-", "−"));
  if (verdict === "H1") return `H1 accepted: ${high} rather than ${low}`;
  if (verdict === "H0") return `H0 accepted: ${low} rather than ${high}`;
  return out_of_openings
    ? "undecided, and out of openings; use a larger book or more random plies"
    : `undecided between ${low} and ${high}`;
}

/** @param {Sprt} test @param {number} games @param {MatchPoint[]} history */
function sprtCard(test, games, history) {
  const points = [{ games: 0, llr: 0 }, ...history, { games, llr: test.llr }].map((point) => ({
    x: point.games,
    y: point.llr ?? 0,
  }));
  const margin = (test.upper - test.lower) / 8;
  return card(
    "Log-likelihood ratio",
    chart({
      label: "The LLR between its bounds",
      series: [{ name: "LLR", points }],
      x: "games",
      guides: [test.lower, test.upper],
      range: [Math.min(test.lower, test.llr) - margin, Math.max(test.upper, test.llr) + margin],
    }),
    note(
      `The test accepts H1 at ${signed(test.upper, 2)} and H0 at ${signed(test.lower, 2)}. `,
      `Its hypotheses are in ${test.model} Elo.`,
    ),
  );
}

/** @param {string} title @param {Plot["series"]} series */
function eloCard(title, series) {
  const paths = series.map(({ points }) => points);
  if (paths.flat().length === 0)
    return card(
      title,
      note("Undefined until pairs are played, and while one player wins every game."),
    );
  return card(
    title,
    chart({ label: title, series, x: "games", guides: [0], range: settledRange(paths, 0) }),
    note("A band is a 95% interval."),
  );
}

/** @param {Rating[]} ratings @param {number} games @param {MatchPoint[]} history */
function ratingsCard(ratings, games, history) {
  const best = ratings.toSorted((a, b) => (b.elo ?? -1e9) - (a.elo ?? -1e9)).slice(0, MOST_SERIES);
  const series = ratings.flatMap((rating, i) => {
    if (!best.includes(rating)) return [];
    const points = [...history, { games, ratings }].flatMap((point) =>
      point.ratings ? eloPoint({ ...point.ratings[i], games: point.games }) : [],
    );
    return [{ name: rating.name, points }];
  });
  return eloCard(
    best.length < ratings.length ? `The ${best.length} best ratings` : "Ratings",
    series,
  );
}

/** @param {Match} match */
function pairsCard({ pairs, players, games, distinct_pairs, effective_pairs }) {
  const worth = Math.round(effective_pairs ?? distinct_pairs.reduce((sum, count) => sum + count));
  return card(
    "Pairs",
    chart({
      label: "Pairs by points scored",
      series: [{ name: "pairs", points: pairs.map((y, x) => ({ x, y })) }],
      categories: ["0", "½", "1", "1½", "2"],
      x: `points for ${players[0]}`,
    }),
    note(
      `[${pairs.join(", ")}]`,
      2 * worth < games && `. Openings repeat, so these count as ${counted(worth, "pair")}.`,
    ),
  );
}

/** @param {Run} run */
function pairingsCard({ run, matches = [] }) {
  if (matches.length === 0)
    return card(
      "Pairings",
      note(`They are too many for this page; spar status ${run} --json has all.`),
    );
  const rows = matches.map((match) => [
    match.players.join(" against "),
    eloText(match),
    recordText(match),
    `[${match.pairs.join(", ")}]`,
  ]);
  return card(
    "Pairings",
    table(
      [
        ["Players", "name"],
        ["Elo", "number"],
        ["W – D – L", "number"],
        ["Pairs", "number.wide"],
      ],
      rows,
    ),
  );
}

/** @param {Run} run */
export function matchView(run) {
  const { matches = [], ratings = [], games } = run;
  const history = run.history.filter((point) => point.games < games);
  if (matches.length !== 1) {
    return [
      !matches[0]?.sprt && crosstable(run),
      columns(ratingsCard(ratings, games, history), endingsCard(run)),
      pairingsCard(run),
    ];
  }
  const [match] = matches;
  const [a, b] = match.players;
  return [
    tiles([
      ["Elo", eloText(match), `${a} against ${b}${match.luck ? ", adjusted for luck" : ""}`],
      !!match.sprt && ["LLR", signed(match.sprt.llr, 2), verdictText(match.sprt)],
      ["Normalized Elo", signed(match.nelo), `LOS ${losText(match.los)}`],
      ["Games", recordText(match), "won – drawn – lost"],
    ]),
    columns(
      match.sprt && sprtCard(match.sprt, games, history),
      eloCard("Elo", [{ name: "Elo", points: [...history, match].flatMap(eloPoint) }]),
      pairsCard(match),
      endingsCard(run),
    ),
  ];
}
