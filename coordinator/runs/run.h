#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "coordinator/config/config.h"
#include "coordinator/games.h"
#include "coordinator/json.h"
#include "coordinator/tuning/step.h"
#include "engine/interface.h"

namespace spar {

struct Progress {
  std::optional<std::int64_t> total;  // Games, if the end is known.
  std::string note;                   // The stage or the current estimate.
};

// The Run seam: which games to play, and what they add up to. A run knows no sockets, SQL or
// batches. It numbers its games from 0 and is shown them in that order, so it is a pure function
// of its config and its games, however they were cut up, delayed or repeated on the way.
class Run : public Interface {
 public:
  // The games below this number are decided, whatever the results still to come. It never falls,
  // and exceeds the number absorbed until the run is finished.
  [[nodiscard]] virtual std::int64_t horizon() const = 0;

  // For a game below the horizon that is not yet absorbed.
  [[nodiscard]] virtual Fixture fixture(std::int64_t number) const = 0;

  virtual void absorb(const PlayedGame& game) = 0;
  [[nodiscard]] virtual bool finished() const = 0;

  // What must be stored beside the games. It grows as games are absorbed.
  [[nodiscard]] virtual std::span<const Step> steps() const { return {}; }

  [[nodiscard]] virtual Progress progress() const = 0;
  // The few figures whose paths are worth keeping; null once there are no more. See docs/api.md.
  [[nodiscard]] virtual Json estimates() const;
  // The fields that this kind of run adds to the JSON of every run.
  [[nodiscard]] virtual Json summary() const = 0;
};

std::vector<Fixture> fixtures_of(const Run& run, Range range);

// `known_steps` are those stored by an earlier start of the same run.
std::unique_ptr<Run> make_run(const Config& config, std::vector<Step> known_steps);

}  // namespace spar
