#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "coordinator/views/json.h"
#include "engine/records/record.h"

namespace spar {

// The games that a table of records leaves out because they cannot be read.
class UnreadableGames {
 public:
  static constexpr std::size_t kMostNamed = 10'000;
  static constexpr int kMostInARow = 100'000;

  // Throws InputError after kMostInARow, since the file is then not of this game.
  void add(const Flaw& flaw);
  void note_readable_game();

  // Throws InputError, with the first flaw, if no game was readable.
  void require_readable_game() const;

  [[nodiscard]] std::int64_t count() const { return count_; }
  // The fields `unreadable_games` and `unreadable`.
  [[nodiscard]] Json json() const;
  // Empty if there is none.
  [[nodiscard]] std::string text(bool in_full) const;

 private:
  std::vector<Flaw> named_;
  std::int64_t count_ = 0;
  int in_a_row_ = 0;
  bool any_readable_ = false;
};

}  // namespace spar
