#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/base/program.h"

namespace spar {

// The node count in a line of an engine's bench: "Nodes searched : N", "N nodes M nps", "Bench: N",
// "info nodes N nps M". The `info` line of a search, with its depth or score, has none.
std::optional<std::int64_t> bench_count_in(std::string_view line);

// Its speed: "N nps", "NPS: N", "Nodes/second : N".
std::optional<std::int64_t> bench_speed_in(std::string_view line);
// The last count in a line of a commit's message: "Bench: N", "bench N", "bench=N".
std::optional<std::int64_t> bench_count_in_message(std::string_view line);

struct Bench {
  std::int64_t nodes = 0;
  std::int64_t nodes_per_second = 0;  // By the clock, if it printed none.
};

// Runs the engine with `arguments` after its own, and returns the last figures that it printed;
// zeros without arguments. Throws as run_tool does.
Bench run_bench(Program program, const Words& arguments, const std::atomic<bool>& stop);

}  // namespace spar
