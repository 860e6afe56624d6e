#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "coordinator/store/stored_run.h"

namespace spar {

// The table of a run of openings, a position at a time. See docs/api.md. It throws InputError for
// a run without a table, and for a position or line that the rules do not allow.
class Explorer {
 public:
  struct Place {
    std::string position;  // Empty for the tree's start.
    std::string line;      // From there.
  };

  // The run must outlive this.
  explicit Explorer(const StoredRun& run);

  // The board there, and the tree's moves from it; if asked, all legal moves too.
  [[nodiscard]] Json position(const Place& place, bool with_legal_moves) const;
  // A page of the games that reached it, from that number on.
  [[nodiscard]] Json games(const Place& place, std::int64_t from) const;

 private:
  struct Reached {
    std::unique_ptr<Board> first_board;
    std::unique_ptr<Board> board;
    std::string line;              // In standard notation.
    int ply = 0;                   // At which the tree has it, if it has.
    std::optional<TreeMove> last;  // A move that leads there; if possible, the line's last.
  };

  [[nodiscard]] std::vector<std::string_view> typed_turns(const Place& place) const;
  [[nodiscard]] Reached reach(const Place& place) const;
  [[nodiscard]] Json branch_json(const Reached& reached, const TreeMove& move) const;

  const StoredRun* run_;
  StoredTree tree_;
  std::unique_ptr<Game> game_;
};

}  // namespace spar
