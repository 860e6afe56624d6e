#include "engine/protocol/go.h"

#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "engine/base/input_error.h"
#include "engine/base/words.h"

namespace spar {
namespace {

using std::chrono::milliseconds;

// By protocol and side.
using SideWords = std::array<std::array<std::string_view, 2>, kProtocolNames.size()>;
constexpr SideWords kTimeWords = {{{"wtime", "btime"}, {"p1time", "p2time"}, {"btime", "wtime"}}};
constexpr SideWords kIncrementWords = {{{"winc", "binc"}, {"p1inc", "p2inc"}, {"binc", "winc"}}};

// A limit under a millisecond is still a limit.
std::int64_t whole_milliseconds(Duration time) {
  return time == Duration() ? 0 : std::max<std::int64_t>(time / milliseconds(1), 1);
}

// Whose clock a word is about, in that protocol or else in any.
std::optional<Side> side_of(std::string_view word, const SideWords& words, Protocol protocol = {}) {
  for (const auto& own : {words.at(static_cast<std::size_t>(protocol)), words[0], words[1]}) {
    if (word == own[kFirst] || word == own[kSecond]) return word == own[kFirst] ? kFirst : kSecond;
  }
  return std::nullopt;
}

bool is_keyword(std::string_view word) {
  constexpr std::array<std::string_view, 9> kOthers = {"searchmoves", "nodes",     "depth",
                                                       "movetime",    "movestogo", "infinite",
                                                       "roll",        "ponder",    "mate"};
  return std::ranges::count(kOthers, word) > 0 || side_of(word, kTimeWords) ||
         side_of(word, kIncrementWords);
}

// The words up to the next keyword.
std::string_view take_moves(std::string_view& words) {
  const std::string_view all = words;
  std::string_view rest = words;
  for (auto word = take_word(rest); !word.empty() && !is_keyword(word); word = take_word(rest))
    words = rest;
  return trim(all.substr(0, all.size() - words.size()));
}

}  // namespace

void append_go(const Go& go, Protocol protocol, std::string& line) {
  const auto append = [&](std::string_view word, std::int64_t value, bool even_zero = false) {
    if (value > 0 || even_zero)
      line.append(" ").append(word).append(" ").append(std::to_string(value));
  };
  line += "go";
  const std::size_t bare = line.size();
  const auto row = static_cast<std::size_t>(protocol);
  for (const Side side : {kFirst, kSecond})
    append(kTimeWords.at(row)[side], whole_milliseconds(go.left[side]));
  // UGI's form of a clock has all four fields.
  const bool needs_increments = protocol == Protocol::kUgi && line.size() > bare;
  for (const Side side : {kFirst, kSecond})
    append(kIncrementWords.at(row)[side], go.increments[side] / milliseconds(1), needs_increments);
  append("movestogo", go.moves_to_go);
  append("nodes", go.nodes);
  append("depth", go.depth);
  append("movetime", whole_milliseconds(go.movetime));
  if (line.size() == bare) line += " infinite";
  if (!go.roll.empty()) line.append(" roll ").append(go.roll);
  // Last, as engines take all that follows for moves.
  if (!go.search_moves.empty()) line.append(" searchmoves ").append(go.search_moves);
}

Go read_go(std::string_view words, Protocol protocol) {
  constexpr std::int64_t kLargest = 1'000'000'000'000;
  Go go;
  for (auto word = take_word(words); !word.empty(); word = take_word(words)) {
    // A clock may have run below zero, and a limit of zero still wants a move.
    const auto number = [&](std::int64_t least, std::int64_t most) {
      const auto value = plain_integer(take_word(words));
      if (!value) throw InputError(fmt::format("go {} needs a whole number", word));
      return std::clamp(*value, least, most);
    };
    if (word == "nodes") go.nodes = number(1, kLargest);
    if (word == "depth") go.depth = static_cast<int>(number(1, kMaxDepth));
    if (word == "movetime") go.movetime = milliseconds(number(1, kLargest));
    if (word == "movestogo") go.moves_to_go = static_cast<int>(number(0, kMostPlies));
    go.is_infinite |= word == "infinite";
    if (word == "roll") go.roll = take_word(words);
    if (word == "searchmoves") go.search_moves = take_moves(words);
    if (const auto side = side_of(word, kTimeWords, protocol))
      go.left[*side] = milliseconds(number(1, kLargest));
    if (const auto side = side_of(word, kIncrementWords, protocol))
      go.increments[*side] = milliseconds(number(0, kLargest));
  }
  return go;
}

}  // namespace spar
