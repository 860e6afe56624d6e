#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/input_error.h"

namespace spar {

// A failure, with the lines of output that show it.
class DetailedError : public std::runtime_error {
 public:
  using Lines = std::vector<std::string>;

  DetailedError(std::string_view what, Lines evidence = {})
      : std::runtime_error(printable(what)),
        evidence_(std::make_shared<Lines>(std::move(evidence))) {}

  [[nodiscard]] const Lines& evidence() const { return *evidence_; }

 private:
  std::shared_ptr<const Lines> evidence_;  // Shared, so that copying cannot throw.
};

}  // namespace spar
