// The words of PGN and move text, as people and programs spell them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/records/record.h"

namespace spar {

// Undoes what word processors and web pages make of move text.
std::string plain_punctuation(std::string line);

// Each of these takes its word from the start of `text`, if it is there.

struct PgnTag {
  std::string name;
  std::string value;
};
std::optional<PgnTag> take_tag(std::string_view& text);

// Gives "12." for "12." and, in a known notation, "12"; and "12..." for that or "12. ...".
std::optional<std::string> take_move_number(std::string_view& text, Notation notation);

// Gives the standard text, also for "1 - 0" or "0.5-0.5".
std::optional<std::string_view> take_result(std::string_view& text);

// A move of a known notation, without its marks such as + or !?. Empty if the word is all
// annotation, as "$2", "+/=" and "e.p." are.
std::string_view take_move(std::string_view& text);

}  // namespace spar
