#include <ctime>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/arguments/game_options.h"
#include "cli/commands/commands.h"
#include "coordinator/views/figures.h"
#include "coordinator/views/json.h"
#include "coordinator/views/table.h"
#include "engine/search/self_play.h"

namespace spar {
namespace {

constexpr int kUsualNodes = 1000;
constexpr int kMostCount = 1'000'000'000;

// CPU time, which other work on the machine affects less than wall time.
double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

Limit bench_limit(const Arguments& arguments) {
  const int depth = arguments.integer("--depth", 1, kMaxDepth).value_or(0);
  return {
      .nodes = arguments.integer("--nodes", 1, kMostCount).value_or(depth > 0 ? 0 : kUsualNodes),
      .depth = depth};
}

void bench(const Arguments& arguments) {
  const GameInfo& info = game_of(arguments);
  const auto game = make_game(info);
  const Limit limit = bench_limit(arguments);
  const int games = arguments.integer("--games", 1, kMostCount).value_or(info.bench_games);

  const double start = cpu_seconds();
  const auto leaves = static_cast<std::int64_t>(game->board("")->perft(info.bench_depth));
  const double counted_at = cpu_seconds();
  const SelfPlay played = self_play(*game, info.tuned_engine(), limit, games);
  const double playing = cpu_seconds() - counted_at;

  const std::string signature = signature_text(info);
  const double leaf_rate = static_cast<double>(leaves) / (counted_at - start);
  const double node_rate = static_cast<double>(played.nodes) / playing;
  if (arguments.has(kJsonOption.name)) {
    const Json figures = {{"signature", signature},
                          {"leaves", leaves},
                          {"nodes", played.nodes},
                          {"leaves_per_second", leaf_rate},
                          {"nodes_per_second", node_rate},
                          {"games_per_second", games / playing},
                          {"instruction_set", game->instruction_set()}};
    fmt::print("{}\n", figures.dump());
    return;
  }
  const std::vector<Row> rows = {
      {"signature", signature},
      {"instruction set", std::string(game->instruction_set())},
      {"leaves a second", with_commas(std::llround(leaf_rate)),
       fmt::format("perft {} = {}", info.bench_depth, with_commas(leaves))},
      {"nodes a second", with_commas(std::llround(node_rate)), counted(played.nodes, "node")},
      {"games a second", fmt::format("{:.1f}", games / playing),
       fmt::format("{} at {} a move", counted(games, "game"), limit_text(limit))},
  };
  fmt::print("{}", table(rows, "<><"));
}

}  // namespace

Command bench_command() {
  return {.name = "bench",
          .summary = "Measure the built-in engine on one core",
          .example = "spar bench loa",
          .options = {kGameOption,
                      {.name = "--nodes",
                       .value = "N",
                       .help = "node limit per move (default: 1000, without --depth)"},
                      {.name = "--depth", .value = "N", .help = "depth limit in plies"},
                      {.name = "--games",
                       .value = "N",
                       .help = "games of self-play (default: a few seconds' worth)"},
                      kJsonOption},
          .run = bench};
}

}  // namespace spar
