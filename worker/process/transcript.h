#pragma once

#include <array>
#include <string>
#include <string_view>

#include "engine/base/program.h"

namespace spar {

// The last lines that passed between spar and a process.
class Transcript {
 public:
  static constexpr char kSent = '>';
  static constexpr char kOutput = '<';
  static constexpr char kErrors = '!';

  // A long line loses its middle.
  void add(char mark, std::string_view line);

  // Printable, oldest first, each after its mark.
  [[nodiscard]] Words lines() const;

 private:
  std::array<std::string, 24> ring_;
  std::size_t added_ = 0;
};

}  // namespace spar
