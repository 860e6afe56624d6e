#include "cli/runs/run_result.h"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "cli/arguments/store_options.h"
#include "cli/output/output_file.h"
#include "coordinator/config/values_file.h"
#include "coordinator/exports/weights.h"
#include "coordinator/runs/match/match.h"
#include "coordinator/runs/selfplay/selfplay.h"
#include "coordinator/runs/summary_json.h"
#include "coordinator/runs/summary_text.h"
#include "coordinator/runs/tune/tune.h"
#include "coordinator/views/figures.h"
#include "coordinator/views/json_fields.h"
#include "engine/base/detailed_error.h"

namespace spar {

namespace {

bool tests_a_commit(const RunResult& result) {
  return result.finished && result.results_as<MatchResults>() != nullptr && result.setup &&
         result.setup->players[0].commit;
}

double games_per_second(const RunResult& result) {
  return static_cast<double>(result.games - result.resumed_games) / result.seconds;
}

void print_result_text(const RunResult& result, int top) {
  std::vector<Summary> stages(result.earlier_stages.begin(), result.earlier_stages.end());
  for (const Summary& stage : stages) fmt::print("{}\n", summary_text(stage, "", top));
  std::string remark;
  if (result.resumed_games > 0)
    remark = fmt::format(" ({} from the store)", with_commas(result.resumed_games));
  if (stages.empty())
    remark +=
        " in " + time_text(result.seconds) + position_rate_text(result, games_per_second(result));
  fmt::print("{}", summary_text(result, remark, top));
  if (!tests_a_commit(result)) return;
  stages.push_back(result);
  fmt::print("\nFor the commit's message:\n\n{}", commit_message_text(stages));
}

}  // namespace

void print_result(const RunResult& result, const Arguments& arguments) {
  if (!arguments.has(kJsonOption.name)) {
    print_result_text(result, top_of(arguments));
    return;
  }
  const auto json_of_stage = [&](const RunStatus& stage) {
    return result.is_submitted ? json_of(stage) : json_of(static_cast<const Summary&>(stage));
  };
  Json json = json_of_stage(result);
  for (const RunStatus& stage : result.earlier_stages)
    json["earlier_stages"].push_back(json_of_stage(stage));
  json["resumed_games"] = result.resumed_games;
  json["seconds"] = result.seconds;
  if (const auto rate = positions_per_second(result, games_per_second(result)))
    json["positions_per_second"] = *rate;
  if (result.finished && result.results_as<TuneResults>() != nullptr)
    json["output"] = json_of(result.output);
  print_json(json);
}

void throw_if_failed(const RunResult& result, const Arguments& arguments) {
  if (!result.failure) return;
  if (arguments.has(kJsonOption.name)) print_result(result, arguments);
  throw DetailedError(result.failure->message, result.failure->evidence);
}

void write_tuned_file(RunResult& result, const std::string& file, const std::string& source_flags) {
  const auto& check = result.results_as<TuneResults>()->check;
  if (check && check->verdict == ClosingMatch::Verdict::kWeaker && would_replace(file)) {
    spdlog::warn("the tuned values are weaker, so {} is left as it was", printable(file));
    spdlog::info("to have them anyway: spar export {} --format {} {}", result.run,
                 holds_value_lines(file) ? "values" : "weights", printable(source_flags));
    return;
  }
  replace_file(file,
               holds_value_lines(file) ? value_lines_text(result) : weights_file_text(result));
  result.output = file;
}

}  // namespace spar
