#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "engine/base/input_error.h"
#include "engine/base/input_file.h"
#include "engine/rules/game.h"
#include "engine/rules/opening.h"

namespace spar {

// Openings from a file of records: legal, unfinished, and each reaching a position of its own.
class Book {
 public:
  static constexpr std::size_t kMostBytes = 256 << 20;    // Of text().
  static constexpr std::size_t kMostBytesRead = 1 << 30;  // Of the file, unpacked.
  static constexpr int kMostRecordsWithoutNew = 100'000;  // In a row.

  // Takes the first `plies` of each record, or of each line of a Polyglot book; with kMostPlies,
  // whole records, which must not be whole games. Throws InputError.
  Book(const Game& game, const InputFile& file, int plies);

  [[nodiscard]] std::size_t size() const { return starts_.size(); }
  // Its position and moves.
  [[nodiscard]] Opening at(std::size_t index) const;
  // Records that were left out for reaching an earlier one's position, or its mirror image.
  [[nodiscard]] std::int64_t duplicates() const { return duplicates_; }
  // Those left out because the game is over by then, and because they are of another game.
  [[nodiscard]] std::int64_t finished() const { return finished_; }
  [[nodiscard]] std::int64_t of_other_games() const { return of_other_games_; }

  // "POSITION\tMOVES\n" for each opening, in standard notation: the same however it was written.
  [[nodiscard]] std::string_view text() const { return text_; }

 private:
  using Reached = std::unordered_set<std::uint64_t>;

  void read_records(const Game& game, const InputFile& file, int plies, Reached& reached);
  // False if it is left out.
  bool offer(const std::string& position, const OpenedGame& opened, const Location& where,
             Reached& reached);

  std::string text_;
  std::vector<std::uint32_t> starts_;
  std::int64_t duplicates_ = 0;
  std::int64_t finished_ = 0;
  std::int64_t of_other_games_ = 0;
};

}  // namespace spar
