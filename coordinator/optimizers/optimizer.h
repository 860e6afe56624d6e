#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "coordinator/model/finding.h"
#include "coordinator/model/games.h"
#include "coordinator/model/parameter.h"
#include "coordinator/model/tune_method.h"
#include "coordinator/model/work_between_games.h"

namespace spar {

// A game that an optimizer wants. Trials with one `opening` get one opening and dice sequence.
struct Trial {
  SharedPlayer first;
  SharedPlayer second;
  std::int64_t opening = 0;  // No greater than the trial's number.
};

// For each parameter, the method that has fitted it last, if any has.
using Methods = std::vector<std::optional<TuneMethod>>;

// The Optimizer seam: it asks for the games that a tune learns from, numbered from 0, and is told
// their outcomes in that order. Its horizon is as in Run.
class Optimizer : public WorkBetweenGames {
 public:
  [[nodiscard]] virtual std::int64_t horizon() const = 0;
  [[nodiscard]] virtual Trial trial(std::int64_t number) const = 0;
  virtual void tell(const PlayedGame& game) = 0;

  // The best that it knows so far: a value for each of the tune's parameters.
  [[nodiscard]] virtual std::vector<double> best() const = 0;
  [[nodiscard]] virtual Intervals intervals() const = 0;
  [[nodiscard]] virtual Methods methods() const = 0;
  // One for each parameter, or none.
  [[nodiscard]] virtual std::vector<Finding> findings() const { return {}; }
  // As in Step, once it is known.
  [[nodiscard]] virtual std::optional<double> score_scale() const { return std::nullopt; }
  // Once probes have tried it on the engine.
  [[nodiscard]] virtual std::optional<bool> obeys_searchmoves() const { return std::nullopt; }

  // For people, as in "round 3 of 9".
  [[nodiscard]] virtual std::string stage() const = 0;
  // While it waits for analyses, the share of them that it has.
  [[nodiscard]] virtual std::optional<double> probed() const { return std::nullopt; }
};

std::vector<double> start_values(std::span<const Parameter> parameters);

// `player` renamed, with its parameters at `values`, rounded where they are whole numbers.
SharedPlayer player_at(std::string name, Player player, std::span<const Parameter> parameters,
                       std::span<const double> values);

}  // namespace spar
