#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "engine/base/input_error.h"
#include "engine/base/words.h"
#include "engine/games/ataxx/rules.h"

namespace spar::ataxx {
namespace {

constexpr std::string_view kSideLetters = "xo";

void read_rank(std::string_view text, int rank, State& state) {
  int file = 0;
  for (const char c : text) {
    if (c >= '1' && c <= '7') {
      file += c - '0';
      continue;
    }
    const std::size_t side = kSideLetters.find(c);
    if (side == std::string_view::npos && c != kGap) {
      throw InputError(fmt::format("rank {} of the position is {}, where a square is x, o or -",
                                   rank + 1, quote(text)));
    }
    if (file < kSize) (c == kGap ? state.gaps : state.sides[side]) |= bit(square_at(file, rank));
    ++file;
  }
  if (file != kSize)
    throw InputError(fmt::format("rank {} of the position has {} squares, not 7", rank + 1, file));
}

std::optional<Move> read_move(const State& state, std::string text) {
  if (text == "0000" || text == "pass") return Move{};
  if (text.size() == 5 && text[2] == '-') text.erase(2, 1);
  if (const auto to = parse_square(text)) return Move::of(Move::kNowhere, *to);
  if (text.size() != 4) return std::nullopt;
  const auto from = parse_square(text.substr(0, 2));
  const auto to = parse_square(text.substr(2));
  if (!from || !to || from == to || !has(kBoard, *from)) return std::nullopt;
  const bool is_single = has(within_one(bit(*from) & state.sides[state.mover]), *to);
  return Move::of(is_single ? Move::kNowhere : *from, *to);
}

}  // namespace

State Rules::start() { return parse_position("x5o/7/7/7/7/7/o5x x"); }

Diagram Rules::diagram(const State& state) {
  Diagram diagram = diagram_of(state.mover, state.sides, [](int /*square*/) { return kStone; });
  diagram.size = kSize;
  for (const int square : SquaresOf(state.gaps)) diagram.towers[square] = {{kGap}};
  return diagram;
}

std::string Rules::position_text(const State& state) {
  std::string ranks = ranks_text(diagram(state));
  for (const Side side : {kFirst, kSecond})
    std::ranges::replace(ranks, letter_for(side, kStone), kSideLetters[side]);
  return fmt::format("{} {} {} {}", ranks, kSideLetters[state.mover], state.quiet_plies,
                     state.move_number);
}

State Rules::parse_position(std::string_view text) {
  const std::string lower = lower_case(text);
  std::string_view rest = lower;
  const auto ranks = split(take_word(rest), '/');
  if (ranks.size() != kSize) {
    throw InputError(fmt::format("a position has 7 ranks with '/' between them, but {} has {}",
                                 quote(text), ranks.size()));
  }
  State state;
  for (int rank = 0; rank < kSize; ++rank) read_rank(ranks[kSize - 1 - rank], rank, state);
  const std::string_view mover = take_word(rest);
  if (mover != "x" && mover != "o")
    throw InputError("after its ranks a position needs 'x' or 'o', for the side to move");
  state.mover = mover == "x" ? kFirst : kSecond;
  const auto counter = [&](std::string_view what) {
    const std::string_view word = take_word(rest);
    return word.empty() ? 0 : static_cast<int>(parse_integer(what, word, 0, 100'000));
  };
  state.quiet_plies = counter("the halfmove clock");
  state.move_number = std::max(counter("the move number"), 1);
  if (!trim(rest).empty())
    throw InputError(fmt::format("unexpected {} after the position", quote(trim(rest))));
  return state;
}

std::string Rules::move_text(const State& /*state*/, Move move) {
  if (move == Move{}) return "0000";
  return (move.is_single() ? "" : square_text(move.from)) + square_text(move.to);
}

Move Rules::parse_move(const State& state, const Moves& legal, std::string_view text) {
  const auto move = read_move(state, lower_case(text));
  if (!move) throw InputError(fmt::format("{} is not a move; write g2, a1c3 or 0000", quote(text)));
  if (std::ranges::find(legal, *move) == legal.end())
    throw InputError(fmt::format("illegal move {} in {}", quote(text), position_text(state)));
  return *move;
}

}  // namespace spar::ataxx
