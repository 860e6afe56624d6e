#pragma once

#include <any>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "coordinator/model/games.h"
#include "coordinator/model/work_between_games.h"
#include "coordinator/views/json.h"

namespace spar {

struct Progress {
  std::optional<std::int64_t> total;  // Games, if the end is known.
  std::string note;                   // The stage or the current estimate.
  std::int64_t positions = 0;         // Those made so far, if they are what the run is for.
};

// The Run seam: which games to play, and what they add up to. A run knows no sockets, SQL or
// batches. It numbers its games from 0 and is shown them in that order, so it is a pure function
// of its config and its games, however they were cut up, delayed or repeated on the way.
class Run : public WorkBetweenGames {
 public:
  // The games below this number are decided, whatever the results still to come. It never falls,
  // and exceeds the number absorbed unless the run is waiting or finished.
  [[nodiscard]] virtual std::int64_t horizon() const = 0;

  // For a game below the horizon that is not yet absorbed.
  [[nodiscard]] virtual Fixture fixture(std::int64_t number) const = 0;

  virtual void absorb(const PlayedGame& game) = 0;
  [[nodiscard]] virtual bool finished() const = 0;

  [[nodiscard]] virtual Progress progress() const = 0;
  // The few figures that the dashboard charts; null once there are no more. See docs/api.md.
  [[nodiscard]] virtual Json estimates() const;
  // For Summary::results.
  [[nodiscard]] virtual std::any results() const = 0;
};

std::vector<Fixture> fixtures_of(const Run& run, Range range);

}  // namespace spar
