#pragma once

#include <cstdint>
#include <string_view>

#include "engine/base/detailed_error.h"

namespace spar {

// What keeps a worker from playing a run's games at all.
class Problem : public DetailedError {
 public:
  // What is at fault, as in ComplainRequest.
  enum class Scope : std::uint8_t { kRun, kWorker, kEngine };

  Problem(Scope scope, std::string_view what, Lines evidence = {})
      : DetailedError(what, std::move(evidence)), scope_(scope) {}

  [[nodiscard]] Scope scope() const { return scope_; }

 private:
  Scope scope_;
};

}  // namespace spar
