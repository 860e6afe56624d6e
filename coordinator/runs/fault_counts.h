#pragma once

#include <map>
#include <string>

#include "coordinator/games.h"
#include "coordinator/json.h"

namespace spar {

// The games that were lost by faults.
class FaultCounts {
 public:
  void add(const PlayedGame& game) {
    if (!is_fault(game.ending)) return;
    ++total_;
    ++by_player_[game.loser()][game.ending];
  }

  // The fields `faults` and `faults_by_player`.
  [[nodiscard]] Json summary() const;

 private:
  std::int64_t total_ = 0;
  std::map<std::string, std::map<std::string, std::int64_t>> by_player_;  // And cause.
};

}  // namespace spar
