#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/arguments/command.h"
#include "coordinator/model/summary.h"

namespace spar {

// What a command prints after it has waited for a run.
struct RunResult : RunStatus {
  bool is_submitted = false;  // If not, its status is only a summary.
  std::int64_t resumed_games = 0;
  double seconds = 0;
  std::optional<std::string> output;  // The file that holds a tune's values.
  std::vector<RunStatus> earlier_stages;
};

void print_result(const RunResult& result, const Arguments& arguments);
// With --json, a failed run's result is printed first.
void throw_if_failed(const RunResult& result, const Arguments& arguments);

// Writes the values of a finished tune to `file`, which becomes the result's output. Values that
// played weaker than their start replace nothing. The log then says how to export them with
// `source_flags`, which name the store or coordinator.
void write_tuned_file(RunResult& result, const std::string& file, const std::string& source_flags);

}  // namespace spar
