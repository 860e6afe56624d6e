#include "coordinator/runs/summary_json.h"

#include "coordinator/runs/registry.h"
#include "coordinator/runs/selfplay/selfplay.h"
#include "coordinator/views/json_fields.h"

namespace spar {

static constexpr auto json_names(RunState /*state*/) { return kRunStates; }

static void map_fields(ClockScales& scales, JsonFields& field) {
  field("min", scales.min);
  field("max", scales.max);
}

static void map_fields(Failure& failure, JsonFields& field) {
  field("message", failure.message);
  field("evidence", failure.evidence);
}

static void map_fields(WorkerProblem& problem, JsonFields& field) {
  map_fields(static_cast<Failure&>(problem), field);
  field("worker", problem.worker);
}

static void map_fields(BuildUnderWay& build, JsonFields& field) {
  field("worker", build.worker);
  field("build", build.build);
}

void map_fields(PlayerSetup& player, JsonFields& field) {
  field("name", player.name);
  field("fingerprint", player.fingerprint);
  field("limit", player.limit);
  field("weights", player.weights);
  field("command", player.command);
  field("engine", player.engine);
  field("digest", player.digest);
  field("ref", player.ref);
  field("commit", player.commit);
  field("subject", player.subject);
  field("committed", player.committed);
  field("bench", player.bench);
  field("network", player.network);
  field("options", player.options);
}

static void map_fields(Setup& setup, JsonFields& field) {
  field("players", setup.players);
  field("rules", setup.rules);
  field("book", setup.book);
  field("openings", setup.openings);
  field("seed", setup.seed);
  field("adjudication", setup.adjudication);
  field("openings_digest", setup.openings_digest);
  field("opening_count", setup.opening_count);
  field("timed", setup.is_timed);
  field("after", setup.after);
}

void map_fields(Summary& summary, JsonFields& field) {
  field("run", summary.run);
  field("name", summary.name);
  field("kind", summary.kind);
  field("game", summary.game);
  field("finished", summary.finished);
  field("games", summary.games);
  field("planned_games", summary.planned_games);
  field("digest", summary.digest);
  map_fields(summary.faults, field);
  field("clock_scales", summary.clock_scales);
  field("failure", summary.failure);
  field("problems", summary.problems);
  field("building", summary.building);
  field("next_run", summary.next_run);
  field.if_present("setup", summary.setup);
  // A newer coordinator may have kinds that this spar does not know.
  if (summary.digest && std::ranges::count(run_kind_names(), summary.kind) > 0)
    find_run_kind(summary.kind).map_results(summary.results, field);
}

void map_fields(RunStatus& status, JsonFields& field) {
  map_fields(static_cast<Summary&>(status), field);
  field("games_per_second", status.games_per_second);
  if (const auto rate = positions_per_second(status, status.games_per_second.value_or(0)))
    field.derived("positions_per_second", status.games_per_second ? Json(*rate) : Json());
  field("state", status.state);
  field("seconds_left", status.seconds_left);
  field("owner", status.owner);
  field("created", status.created);
  field("started", status.started);
  field("priority", status.priority);
  field("share", status.share);
  field("outdated", status.outdated);
  field("suspect_games", status.suspect_games);
}

void map_fields(Ban& ban, JsonFields& field) {
  field("worker", ban.worker_name);
  std::optional<std::int64_t> run = ban.run == 0 ? std::nullopt : std::optional(ban.run);
  field("run", run);
  ban.run = run.value_or(0);
  field("reason", ban.reason);
}

void map_fields(WorkerStatus& status, JsonFields& field) {
  field("worker", status.worker);
  field("cores", status.cores);
  field("nodes_per_second", status.nodes_per_second);
  field("games", status.games);
  field("games_per_second", status.games_per_second);
  field("faults", status.faults);
  field("passed_audits", status.passed_audits);
  field("building", status.building);
}

void map_fields(FleetStatus& fleet, JsonFields& field) {
  field("barred", fleet.barred);
  field("workers", fleet.workers);
}

void map_fields(StoreStatus& status, JsonFields& field) {
  field("runs", status.runs);
  map_fields(static_cast<FleetStatus&>(status), field);
}

static void map_fields(RunEntry::Player& player, JsonFields& field) {
  field("name", player.name);
  field("program", player.program);
  field("limit", player.limit);
  field("ref", player.ref);
  field("commit", player.commit);
  field("subject", player.subject);
}

void map_fields(RunEntry& entry, JsonFields& field) {
  field("run", entry.run);
  field("name", entry.name);
  field("kind", entry.kind);
  field("game", entry.game);
  field("owner", entry.owner);
  field("state", entry.state);
  field("created", entry.created);
  field("started", entry.started);
  field("games", entry.games);
  field("planned_games", entry.planned_games);
  field("games_per_second", entry.games_per_second);
  field("seconds_left", entry.seconds_left);
  field("faults", entry.faults);
  field("player_count", entry.player_count);
  field("players", entry.players);
  field("result", entry.result);
  field("verdict", entry.verdict);
  field("winner", entry.winner);
  field("after", entry.after);
  field("next_run", entry.next_run);
}

void map_fields(RunList& list, JsonFields& field) {
  field("runs", list.runs);
  field("more", list.more);
}

}  // namespace spar
