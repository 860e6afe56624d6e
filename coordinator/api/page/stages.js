// The stages of a test, each with its takes.
import { href } from "./address.js";
import { canAsk } from "./api.js";
import { h } from "./dom.js";
import { NONE, eloText, figure, signed } from "./figures.js";
import { card, table } from "./parts.js";
import { VERDICTS, badge, stateBadge } from "./run_parts.js";

/** @param {RunFacts} stage @param {Match} take @param {Match[]} takes */
function takeBadge(stage, { sprt }, takes) {
  if (sprt && sprt.verdict !== "undecided") return badge(VERDICTS[sprt.verdict]);
  if (!sprt || stage.state !== "finished") return stateBadge(stage);
  return badge(takes.some((take) => take.sprt?.verdict === "H1") ? "overtaken" : "undecided");
}

/** @param {Run} run @param {Stage} stage */
function stageTable(run, stage) {
  const target =
    stage.run !== run.run && canAsk(`runs/${stage.run}/brief`) && href(["runs", stage.run]);
  const title = [
    h(target ? "a" : "strong", { href: target }, `Run ${stage.run}`),
    `, at ${stage.players[0].limit}`,
  ];
  const takes = stage.matches ?? [];
  const rows = takes.map((take) => [
    [take.players[0], " ", takeBadge(stage, take, takes)],
    take.sprt
      ? [signed(take.sprt.llr, 2), h("span.note.wide", {}, ` of ${signed(take.sprt.upper, 2)}`)]
      : NONE,
    eloText(take),
    figure(take.games),
  ]);
  return table(
    [
      [title, "name.lead"],
      ["LLR", "number.even"],
      ["Elo", "number.even"],
      ["Games", "number.even.wide"],
    ],
    rows.length > 0 ? rows : [[stateBadge(stage), NONE, NONE, NONE]],
  );
}

/** Nothing for a match of one stage without takes. @param {Run} run */
export function stagesCard(run) {
  const base = run.players.at(-1)?.name;
  if (run.stages.length > 0)
    return card(
      `Stages against ${base}`,
      run.stages.map((stage) => stageTable(run, stage)),
    );
  return !!run.matches?.[1]?.sprt && card(`Takes against ${base}`, stageTable(run, run));
}
