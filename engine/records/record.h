#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/game/result.h"
#include "engine/input/input_error.h"
#include "engine/interface.h"

namespace spar {

// A game as a file gives it, not yet checked against any rules.
struct Record {
  struct Turn {
    std::string text;
    std::int64_t line = 0;
  };

  Location where;
  std::int64_t number = 0;  // In its file, from 1.
  std::array<std::string, 2> players;
  std::map<std::string, std::string> rules;
  std::string position;  // Empty for the start.
  std::vector<Turn> turns;
  Result result = Result::kUnfinished;

  // Throws InputError if the record already has another result.
  void set_result(Result given);
  // Throws InputError for more turns than any game has.
  void add_turn(std::string text, const Location& at);
};

// Throws InputError.
Result read_result_text(std::string_view text);

// In a game that spar does not know, any word may be a move, or part of a position.
enum class Notation : std::uint8_t { kKnown, kAnyWords };

// Streams the games of one file.
class RecordReader : public Interface {
 public:
  // Nothing at the end of the file. Throws InputError.
  virtual std::optional<Record> next() = 0;
};

}  // namespace spar
