#pragma once

#include <any>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "coordinator/config/node.h"
#include "coordinator/runs/base/pairing_result.h"
#include "coordinator/runs/base/run.h"

namespace spar {

// All that the rest of spar knows of a kind of run, in the order that a run needs it.
struct RunKind {
  std::string_view name;     // Of its command, and of its section in a config.
  std::string_view example;  // The end of what `spar init` prints.
  bool is_self_play = true;
  // It has no book, and keeps the game's random plies after a given position.
  bool explores_start = false;
  // A config with other `games` or `positions` in its section is the same run, and extends or
  // shortens it.
  bool can_be_extended = false;
  bool can_be_cut_short = true;  // If not, fewer games than it has played make a new run.
  // Raise this with any change to the games that it asks for. Stored games would no longer be the
  // ones that it expects, so the same config must then begin a new run.
  int revision = 0;

  // Reads Config::settings, and checks them against the other keys. Throws InputError.
  std::any (*read_section)(const Node& section, const Config& config) = nullptr;
  // Completes them with whatever takes time to compute, if anything does. Throws InputError.
  void (*prepare)(Config& config) = nullptr;
  // Logs what is worth knowing or unwise in them, if anything can be.
  void (*describe)(const Config& config) = nullptr;
  // Warns, and returns true, if its settings would leave many of that many cores idle.
  bool (*warn_of_idle_cores)(const Config& config, std::int64_t cores) = nullptr;
  // Its section of the resolved config.
  Json (*settings_json)(const Config& config) = nullptr;

  std::unique_ptr<Run> (*start)(const Config& config) = nullptr;

  // The name of the player that goes on to the next stage, if it has stages and a winner.
  std::optional<std::string> (*winner)(const Summary& summary) = nullptr;

  // The views of Summary::results: JSON, a few words, and text with `top` as in `--top`.
  void (*map_results)(std::any& results, JsonFields& field) = nullptr;
  std::string (*headline)(const Summary& summary) = nullptr;
  std::string (*text)(const Summary& summary, int top) = nullptr;
};

// A RunKind::start.
template <class SomeRun>
std::unique_ptr<Run> start_as(const Config& config) {
  return std::make_unique<SomeRun>(config);
}

// A RunKind::map_results.
template <class Results>
void map_results_as(std::any& results, JsonFields& field) {
  if (!results.has_value()) results = Results();
  map_fields(std::any_cast<Results&>(results), field);
}

}  // namespace spar
