#pragma once

#include <string_view>

#include "engine/base/detailed_error.h"

namespace spar {

// What an engine did that loses it a game. what() follows its name: "gave no move in 20s".
class Fault : public DetailedError {
 public:
  Fault(std::string_view cause, std::string_view what, Lines evidence = {})
      : DetailedError(what, std::move(evidence)), cause_(cause) {}

  [[nodiscard]] std::string_view cause() const { return cause_; }

 private:
  std::string_view cause_;  // One of the faults of result.h.
};

}  // namespace spar
