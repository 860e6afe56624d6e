#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "coordinator/config/config.h"
#include "coordinator/games.h"
#include "engine/interface.h"

namespace spar {

// A game that an optimizer wants. Trials with one `opening` get one opening and dice sequence.
struct Trial {
  SharedPlayer first;
  SharedPlayer second;
  std::int64_t opening = 0;
};

// The Optimizer seam: it asks for the `tune.games` games of a tune, and is told their outcomes in
// order. horizon() and steps() are as in Run.
class Optimizer : public Interface {
 public:
  [[nodiscard]] virtual std::int64_t horizon() const = 0;
  [[nodiscard]] virtual Trial trial(std::int64_t number) const = 0;
  virtual void tell(const PlayedGame& game) = 0;

  // The player as it began, and the best that it knows so far.
  [[nodiscard]] virtual Player start() const = 0;
  [[nodiscard]] virtual Player best() const = 0;
  [[nodiscard]] virtual std::span<const Step> steps() const = 0;
  // For people, as in "round 3 of 9".
  [[nodiscard]] virtual std::string stage() const = 0;
};

}  // namespace spar
