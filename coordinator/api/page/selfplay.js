// What a self-play run has made.
import { isLive } from "./api.js";
import { colourOf } from "./board.js";
import { endingsCard } from "./endings.js";
import { figure, percent } from "./figures.js";
import { card, note, tiles, warning } from "./parts.js";

/** @param {Run} run @param {Look | undefined} look */
export function selfPlayView(run, look) {
  const { positions = 0, positions_per_second: rate, game_plies: plies } = run;
  const share = (games = 0) => percent(games / run.games);
  return [
    run.out_of_openings && warning("It ended early, as start_from has no further opening."),
    card(
      "Training data",
      tiles([
        ["Positions", figure(positions), isLive() && !!rate && `${figure(rate)} a second`],
        ["Repeated", percent(run.repeated_positions ?? null), "of the positions"],
        [`${colourOf(look, "first")} wins`, share(run.first_wins)],
        ["Draws", share(run.draws)],
        [`${colourOf(look, "second")} wins`, share(run.second_wins)],
        !!plies && ["Plies", figure(plies.mean, 1), `80% from ${plies.p10} to ${plies.p90}`],
      ]),
      note(`To get the data, use spar export ${run.run} --format FORMAT.`),
    ),
    endingsCard(run),
  ];
}
