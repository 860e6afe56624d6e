#include <cmath>
#include <ctime>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/game_options.h"
#include "cli/text/table.h"
#include "coordinator/figures.h"
#include "coordinator/json.h"
#include "engine/registry.h"
#include "engine/self_play.h"

namespace spar {
namespace {

constexpr int kNodes = 1000;

// Of the processor, so that other work on the machine matters less.
double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void bench(const Arguments& arguments) {
  const GameInfo& info = game_of(arguments);
  const auto game = make_game(info);

  const double start = cpu_seconds();
  const auto leaves = static_cast<std::int64_t>(game->board("")->perft(info.bench_depth));
  const double counted_at = cpu_seconds();
  const SelfPlay played =
      self_play(*game, info.tuned_engine(), {.nodes = kNodes}, info.bench_games);
  const double playing = cpu_seconds() - counted_at;

  const std::string signature = fmt::format("{:016x}", engine_signature(info));
  const double leaf_rate = static_cast<double>(leaves) / (counted_at - start);
  const double node_rate = static_cast<double>(played.nodes) / playing;
  if (arguments.has(kJsonOption.name)) {
    const Json figures = {
        {"signature", signature},        {"leaves", leaves},
        {"nodes", played.nodes},         {"leaves_per_second", leaf_rate},
        {"nodes_per_second", node_rate}, {"games_per_second", info.bench_games / playing}};
    fmt::print("{}\n", figures.dump());
    return;
  }
  const std::vector<Row> rows = {
      {"signature", signature},
      {"leaves a second", with_commas(std::llround(leaf_rate)),
       fmt::format("perft {} = {}", info.bench_depth, with_commas(leaves))},
      {"nodes a second", with_commas(std::llround(node_rate)), counted(played.nodes, "node")},
      {"games a second", fmt::format("{:.1f}", info.bench_games / playing),
       fmt::format("{} games at {} nodes a move", info.bench_games, with_commas(kNodes))},
  };
  fmt::print("{}", table(rows, "<><"));
}

}  // namespace

Command bench_command() {
  return {.name = "bench",
          .summary = "Measure the built-in engine on one core",
          .example = "spar bench loa",
          .options = {kGameOption, kJsonOption},
          .run = bench};
}

}  // namespace spar
