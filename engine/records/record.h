#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/input_error.h"
#include "engine/rules/result.h"

namespace spar {

// Why one game cannot be read.
struct Flaw {
  Location where;
  std::string cause;
};

// An error in one game, after which the rest of its file can still be read.
class BadRecord : public InputError {
 public:
  explicit BadRecord(Flaw flaw);

  [[nodiscard]] const Flaw& flaw() const { return *flaw_; }

 private:
  std::shared_ptr<const Flaw> flaw_;  // Copying an exception must not throw.
};

// A game as a file gives it, not yet checked against any rules.
struct Record {
  struct Turn {
    std::string text;
    std::int64_t line = 0;
  };

  Location where;
  std::int64_t number = 0;  // In its file, from 1.
  std::array<std::string, 2> players;
  std::array<std::string, 2> ratings;  // These two are as PGN's tags have them.
  std::string date;
  std::string eco;  // These two are of a list of openings.
  std::string name;
  std::string variant;  // Empty if the file names none.
  std::map<std::string, std::string> rules;
  std::string position;  // Empty for the start.
  std::vector<Turn> turns;
  Result result = Result::kUnfinished;
  std::optional<Flaw> flaw;  // The first. A reader goes on to the end of the game regardless.

  void reject(const Location& at, std::string cause);
  // These reject a text that is no result, a second result, and more turns than any game has.
  void set_result(std::string_view text, const Location& at);
  void add_turn(std::string text, const Location& at);
};

// In a game that spar does not know, any word may be a move, or part of a position.
enum class Notation : std::uint8_t { kKnown, kAnyWords };

// Gives a file's next game, or nothing at its end. Throws InputError if it cannot be read further.
using RecordReader = std::function<std::optional<Record>()>;

}  // namespace spar
