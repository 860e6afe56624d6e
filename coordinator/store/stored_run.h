#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

#include <nlohmann/json.hpp>

#include "coordinator/json.h"
#include "coordinator/store/store.h"
#include "engine/game/game.h"

namespace spar {

// The run that `which` names: its number, its name, or "latest". Of several with one name, and for
// "latest", it is the one started last. Throws InputError.
RunRow find_run(const Store& store, std::string_view which);

// For what changes a run: a name that several runs share is an error.
RunRow find_only_run(const Store& store, std::string_view which);

// A run as a reader of the store sees it, finished or not. The store must outlive this.
class StoredRun {
 public:
  StoredRun(const Store& store, RunRow row);

  [[nodiscard]] const Store& store() const { return *store_; }
  [[nodiscard]] const RunRow& row() const { return row_; }
  // Without opening lines, which can run to megabytes. Of a run that was killed before its first
  // summary, only what identifies it.
  [[nodiscard]] const Json& summary() const { return summary_; }
  // With them, and as it is now.
  [[nodiscard]] Json whole_summary() const;
  [[nodiscard]] Json history() const;

  [[nodiscard]] std::unique_ptr<Game> game() const;
  // Throws InputError for an external game, whose positions spar cannot know.
  void require_rules() const;
  // Those that differ from the game's usual rules.
  [[nodiscard]] RuleValues unusual_rules() const;

  // Streams those of the games that summary() counts, in order.
  void for_each_game(const std::function<void(const PlayedGame&)>& visit,
                     Range range = kAllGames) const;

 private:
  const Store* store_;
  RunRow row_;
  RuleValues rules_;
  Json summary_;
};

}  // namespace spar
