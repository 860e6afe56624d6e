#include "cli/command.h"

#include "engine/input/words.h"

namespace spar {

std::string Arguments::text(std::string_view name, std::string_view otherwise) const {
  return has(name) ? values_.at(name).back() : std::string(otherwise);
}

std::vector<std::string> Arguments::all(std::string_view name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>();
}

std::optional<int> Arguments::integer(std::string_view name, int min, int max) const {
  if (!has(name)) return std::nullopt;
  return static_cast<int>(parse_integer(name, text(name), min, max));
}

std::optional<double> Arguments::real(std::string_view name, double min, double max) const {
  if (!has(name)) return std::nullopt;
  return parse_real(name, text(name), min, max);
}

std::vector<Option> joined(std::initializer_list<std::vector<Option>> groups) {
  std::vector<Option> all;
  for (const std::vector<Option>& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

std::vector<Command> all_commands() {
  return {
      init_command(),      tune_command(),   match_command(),  openings_command(),
      worker_command(),    serve_command(),  submit_command(), launch_command(),
      pause_command(),     resume_command(), stop_command(),   status_command(),
      dashboard_command(), report_command(), export_command(), delete_command(),
      stats_command(),     games_command(),  play_command(),   perft_command(),
      replay_command(),    bench_command(),  engine_command(), check_engine_command(),
  };
}

}  // namespace spar
