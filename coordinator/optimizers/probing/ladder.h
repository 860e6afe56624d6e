#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "coordinator/optimizers/optimizer.h"
#include "coordinator/stats/pairs.h"

namespace spar {

// Has each fit play pairs against the champion: the start, or the last fit that proved stronger.
// The games that a tune learns from are thus a test of its fits too, at no cost.
class Ladder {
 public:
  enum class Verdict : std::uint8_t { kOpen, kStronger, kWeaker };

  struct Contender {
    std::vector<double> values;
    SharedPlayer player;
  };

  explicit Ladder(Contender start);

  // From that game on, or from the next pair. Nothing that played before it is changed.
  void challenge(std::int64_t first_game, Contender challenger);
  [[nodiscard]] Trial trial(std::int64_t number) const;
  void tell(std::int64_t number, Result result);

  // Judges the challengers since the last verdict, together. If they are stronger, the one that
  // played last is the new champion.
  Verdict judge();
  // Whether those challengers are behind by more than a little, or else have no games and follow
  // weaker ones.
  [[nodiscard]] bool is_behind() const;
  [[nodiscard]] const Contender& champion() const { return champion_; }

 private:
  struct Bout {
    Contender challenger;
    SharedPlayer champion;
    int verdicts = 0;  // That had been given when it was arranged.
  };

  [[nodiscard]] const Bout& bout_of(std::int64_t number) const;

  Contender champion_;
  std::map<std::int64_t, Bout> bouts_;  // By their first games.
  int verdicts_ = 0;
  bool was_weaker_ = false;  // The last verdict.
  Pairs pairs_{};
  std::int64_t last_counted_ = 0;
  Result first_result_ = Result::kUnfinished;
};

}  // namespace spar
