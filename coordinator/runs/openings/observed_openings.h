#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "coordinator/runs/openings/table.h"
#include "coordinator/runs/openings/traced_game.h"

namespace spar {

// The table of openings of games that were played anyway: a match's, or people's. It starts from
// the usual position if any game does, and otherwise from the first game's. It leaves out games
// from any other, and games without a result.
//
// Most deep lines are played once, so it keeps only each game's keys until it has seen them all,
// and then builds the lines that enough games share. Their counts are exact.
class ObservedOpenings {
 public:
  static constexpr std::size_t kMostLines = 1'000'000;

  struct Options {
    int plies = 2;
    std::optional<int> min_games;  // Otherwise as few as the size of the tree allows.
    int threads = 1;
  };

  explicit ObservedOpenings(const Options& options) : options_(options), plies_(options.plies) {}

  // Returns the game's number in the table, if it counts. That is 0 again when the table begins
  // anew from the usual position.
  std::optional<int> add(const std::shared_ptr<const Game>& game, const TracedGame& traced);

  // Throws InputError if no game counted, or if `min_games` leaves more than kMostLines.
  [[nodiscard]] OpeningTable finish(const OpeningNames& names = {});

  [[nodiscard]] std::int64_t unfinished_games() const { return unfinished_; }
  [[nodiscard]] std::int64_t games_from_elsewhere() const { return from_elsewhere_; }
  // That of the first game that counts.
  [[nodiscard]] const Game& game() const { return *game_; }

 private:
  // One ply of every game. The key is 0 where a game has ended.
  struct Ply {
    std::deque<std::uint64_t> keys;
    std::deque<std::uint8_t> faces;
  };

  struct Outcome {
    int plies = 0;
    Result result = Result::kDraw;
    bool ends_pair = false;
    bool is_repeat = false;
  };

  // The games that made one move from one position.
  struct Choice {
    int first_game = 0;
    int games = 0;
    int first_half_points = 0;
  };

  void close_unit(const TracedGame& first, const TracedGame* partner);
  [[nodiscard]] std::uint64_t key_before(int ply, int game) const;
  [[nodiscard]] std::vector<Choice> choices_at(int ply) const;
  void for_each_ply(int end, const std::function<void(int)>& work) const;
  [[nodiscard]] int least_games(const std::vector<std::vector<Choice>>& choices) const;
  void tally(const OpeningTree& tree, int ply, std::vector<Tally>& tallies) const;

  Options options_;
  std::shared_ptr<const Game> game_;
  std::string position_;
  std::uint64_t start_ = 0;
  std::vector<Ply> plies_;
  std::vector<Outcome> outcomes_;
  std::optional<TracedGame> waiting_;  // The last game, which the next may make a pair.
  std::unordered_set<std::uint64_t> seen_;
  std::int64_t unfinished_ = 0;
  std::int64_t from_elsewhere_ = 0;
};

}  // namespace spar
