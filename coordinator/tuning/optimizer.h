#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "coordinator/config/config.h"
#include "coordinator/games.h"
#include "coordinator/tuning/finding.h"
#include "coordinator/tuning/step.h"
#include "engine/interface.h"

namespace spar {

// A game that an optimizer wants. Trials with one `opening` get one opening and dice sequence.
struct Trial {
  SharedPlayer first;
  SharedPlayer second;
  std::int64_t opening = 0;  // No greater than the trial's number.
};

// The Optimizer seam: it asks for the games that a tune learns from, numbered from 0, and is told
// their outcomes in that order. horizon() and steps() are as in Run.
class Optimizer : public Interface {
 public:
  [[nodiscard]] virtual std::int64_t horizon() const = 0;
  [[nodiscard]] virtual Trial trial(std::int64_t number) const = 0;
  virtual void tell(const PlayedGame& game) = 0;

  // The best that it knows so far: a value for each of the tune's parameters.
  [[nodiscard]] virtual std::vector<double> best() const = 0;
  [[nodiscard]] virtual Intervals intervals() const = 0;
  // One for each parameter, or none.
  [[nodiscard]] virtual std::vector<Finding> findings() const { return {}; }
  [[nodiscard]] virtual std::span<const Step> steps() const { return {}; }
  // For people, as in "round 3 of 9".
  [[nodiscard]] virtual std::string stage() const = 0;
};

// `known_steps` are those stored by an earlier start of the same run.
std::unique_ptr<Optimizer> make_optimizer(const Config& config, std::vector<Step> known_steps);

std::vector<double> start_values(std::span<const Parameter> parameters);

// `player` renamed, with its parameters at `values`, rounded where they are whole numbers.
SharedPlayer player_at(std::string name, Player player, std::span<const Parameter> parameters,
                       std::span<const double> values);

}  // namespace spar
