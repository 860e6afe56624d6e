// A tune: its gain, and its parameters.
import { chart } from "./chart.js";
import { NONE, counted, eloText, figure } from "./figures.js";
import { eloPoint, recordText } from "./match.js";
import { parameterCards } from "./parameters.js";
import { card, note, tiles } from "./parts.js";

/** @param {Run} run */
function gainCard({ progress_checks = [], check, learnt_games = 0 }) {
  const checks = check?.games ? [...progress_checks, { ...check, learnt_games }] : progress_checks;
  const points = checks.flatMap((point) => eloPoint({ ...point, games: point.learnt_games }));
  return card(
    "Elo against the start",
    points.length > 0 &&
      chart({
        label: "Elo against games",
        series: [{ name: "Elo", points: [{ x: 0, y: 0, half: 0 }, ...points], dots: true }],
        x: "games learnt from",
        guides: [0],
      }),
    note(
      points.length > 0
        ? "Each dot is a match against the starting weights, and the band a 95% interval. "
        : "No match against the starting weights has given an Elo yet. ",
      progress_checks.length === 0 &&
        "None has been played on the way; tune.progress_checks sets how many.",
    ),
  );
}

/** @param {Run} run */
export async function tuneView(run) {
  const { check, progress_checks = [] } = run;
  const latest = check?.games ? check : progress_checks.at(-1);
  const verdict = run.state === "finished" ? check?.verdict : "so far";
  const basis = check?.games
    ? `${verdict}, over ${counted(check.games, "game")}`
    : latest && "at the last check";
  const probing = run.probed === undefined ? "" : `; probing ${Math.round(100 * run.probed)}%`;
  return [
    tiles([
      ["Elo gained", latest ? eloText(latest) : NONE, basis],
      ["Games learnt from", figure(run.learnt_games ?? 0), `by ${run.method}${probing}`],
      ["Parameters", figure(run.parameter_count ?? 0)],
      !!check?.games && ["Closing match", recordText(check), "won – drawn – lost"],
    ]),
    gainCard(run),
    await parameterCards(run),
  ];
}
