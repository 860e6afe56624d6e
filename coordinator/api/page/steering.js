// The buttons that pause, resume and stop a run.
import { call, isLive, server } from "./api.js";
import { attempt } from "./notice.js";
import { button } from "./parts.js";

// Each keeps its place, so that a second click finds the same one, and not its opposite.
const ACTIONS = {
  Pause: ["running", "blocked"],
  Resume: ["paused", "stopped", "failed", "blocked", "queued"],
  Stop: ["running", "blocked", "paused", "queued"],
};

/** @param {Run} run @param {string} action */
function steer({ run }, action) {
  if (action === "stop" && !confirm(`Stop run ${run}? Its games are kept.`)) return;
  // Resuming reads all of a run's games first.
  const patience = action === "resume" ? 600 : undefined;
  // A server that hangs may yet get to the request.
  attempt(
    () =>
      server.isSilent ? `Run ${run} may or may not ${action}` : `Could not ${action} run ${run}`,
    () => call(`runs/${run}/${action}`, {}, patience),
  );
}

/** @param {Run} run */
export function steeringButtons(run) {
  // A finished run with suspect games has those to play again.
  const state = run.state === "finished" && run.suspect_games > 0 ? "stopped" : run.state;
  if (run.steering !== "allowed" || state === "finished") return null;
  return Object.entries(ACTIONS).map(([label, states]) =>
    button(label, (event) => event.detail < 2 && steer(run, label.toLowerCase()), {
      disabled: !isLive() || !states.includes(state),
    }),
  );
}
