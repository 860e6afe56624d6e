#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "coordinator/runs/openings/table.h"
#include "coordinator/store/store.h"
#include "engine/base/digest.h"

namespace spar {

// Stores a table of games that were played elsewhere as a finished run of openings, together with
// those games. The run has no players. All of it must happen within one transaction.
class KeptTable {
 public:
  // `source` tells people where the games are from.
  KeptTable(Store& store, std::string name, const GameInfo& game, std::string source);

  // Games are numbered from 0 on. Another game 0 begins anew.
  void add(PlayedGame game);
  // Returns the run's number.
  std::int64_t finish(const RuleValues& rules, const OpeningTable& table);

 private:
  void store_games();

  Store* store_;
  RunRow row_;
  std::string source_;
  std::vector<PlayedGame> waiting_;
  Digest digest_;
};

}  // namespace spar
