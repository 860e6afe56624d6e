// What a run was started with: in words, and as its resolved config.
import { ask } from "./api.js";
import { copyText, h } from "./dom.js";
import { NONE, dateText, dotted } from "./figures.js";
import { attempt, tell } from "./notice.js";
import { button, card, note } from "./parts.js";

/** @param {Run} run */
function copySummary({ run }) {
  attempt("Could not copy the summary", async () => {
    copyText((await ask(`runs/${run}/summary`)).text);
    tell("The summary is copied, for a commit's message.");
  });
}

/** @param {Run} run */
export function setupCard(run) {
  const players = run.kind === "match" ? run.players : run.players.slice(0, 1);
  const rows = [
    ...players.map(({ name, program, ref, subject, limit, options }) => [
      name,
      [
        dotted([ref !== null && !name.endsWith(ref) && ref, program, limit, options]),
        subject !== null && note(subject),
      ],
    ]),
    ...run.conditions.map(([label, text]) => [h("span.note", {}, label), text]),
  ];
  return (
    players.length > 0 &&
    card(
      h(
        "span.row.spread",
        {},
        "What was played",
        run.matches && button("Copy summary", () => copySummary(run)),
      ),
      h(
        "dl.facts",
        {},
        rows.map(([term, text]) => [h("dt", {}, term), h("dd", {}, text)]),
      ),
    )
  );
}

/** @param {Run} run */
export async function settingsView({ run, started, digest }) {
  const { resolved } = await ask(`runs/${run}/config`, { isLasting: true });
  return card(
    "Resolved config",
    note(`Last started ${dateText(started)}. Digest ${digest ?? NONE}.`),
    h("pre", {}, JSON.stringify(resolved, null, 2)),
  );
}
