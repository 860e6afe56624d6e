#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/game.h"
#include "engine/game/opening.h"
#include "engine/input/input_file.h"

namespace spar {

// Openings from a file of records: legal, unfinished, and each reaching a position of its own.
class Book {
 public:
  static constexpr std::size_t kMostBytes = 256 << 20;

  // Takes the first `plies` of each record. Throws InputError.
  Book(const Game& game, const InputFile& file, int plies);

  [[nodiscard]] std::size_t size() const { return starts_.size(); }
  // Its position and moves.
  [[nodiscard]] Opening at(std::size_t index) const;
  // Records that were left out for reaching an earlier one's position, or its mirror image.
  [[nodiscard]] std::int64_t duplicates() const { return duplicates_; }

  // "POSITION\tMOVES\n" for each opening, in standard notation: the same however it was written.
  [[nodiscard]] std::string_view text() const { return text_; }

 private:
  std::string text_;
  std::vector<std::uint32_t> starts_;
  std::int64_t duplicates_ = 0;
};

}  // namespace spar
