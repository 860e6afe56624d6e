#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "coordinator/model/games.h"
#include "coordinator/runs/openings/table.h"

namespace spar {

// The table of openings of games that were played anyway: a match's, or people's. It starts from
// the usual position if any game does, and otherwise from the first game's. It leaves out games
// from any other, and games without a result.
class ObservedOpenings {
 public:
  explicit ObservedOpenings(int plies) : plies_(plies) {}

  // `played` is legal under `game`, and in standard notation. Throws InputError if there are too
  // many lines.
  void add(const Game& game, const PlayedGame& played);

  // Call it once, after the last game. Throws InputError if no game counted.
  OpeningTable finish();

  [[nodiscard]] std::int64_t unfinished_games() const { return unfinished_; }
  [[nodiscard]] std::int64_t games_from_elsewhere() const { return from_elsewhere_; }

 private:
  struct Traced {
    std::string first;
    std::string second;
    std::vector<int> path;  // Its nodes, from the start.
    GameOutcome outcome;
    std::uint64_t fingerprint = 0;
  };

  void count(const Traced& game, const Traced* partner);

  int plies_;
  std::optional<OpeningTree> tree_;
  std::vector<Tally> tallies_;
  std::optional<Traced> waiting_;  // For the game that may make it a pair.
  std::unordered_set<std::uint64_t> seen_;
  std::int64_t unfinished_ = 0;
  std::int64_t from_elsewhere_ = 0;
};

}  // namespace spar
