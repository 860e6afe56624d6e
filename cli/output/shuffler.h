#pragma once

#include <cstddef>
#include <cstdint>
#include <fstream>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/random.h"

namespace spar {

// Puts records of one size in a uniformly random order, in bounded memory. What does not fit is
// dealt at random into piles in nameless files in TMPDIR, and each pile is then shuffled in the
// same way. Throws std::system_error if those cannot be written.
class Shuffler {
 public:
  Shuffler(std::size_t record_bytes, std::uint64_t seed, std::size_t most_bytes = 64 << 20)
      : record_bytes_(record_bytes), most_bytes_(most_bytes), random_(seed) {}

  // A piece may end within a record. The order does not depend on where they end.
  void add(std::string_view piece);
  void finish(const std::function<void(std::string_view)>& write);

 private:
  using Pile = std::fstream;

  static Pile new_pile();
  void deal();

  std::size_t record_bytes_;
  std::size_t most_bytes_;
  Random random_;
  std::string held_;
  std::vector<Pile> piles_;
};

}  // namespace spar
