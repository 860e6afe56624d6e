// The start positions of Chess960, in Scharnagl's numbering. Number 518 is that of chess.
#include <utility>

#include <fmt/core.h>

#include "engine/base/words.h"
#include "engine/games/chess/rules.h"

namespace spar::chess {
namespace {

std::string back_rank(int number) {
  const auto take_digit = [&](int base) { return std::exchange(number, number / base) % base; };
  std::string rank(8, ' ');
  const auto fill_empty = [&](int place, char piece) {
    std::size_t file = rank.find(' ');
    for (; place > 0; --place) file = rank.find(' ', file + 1);
    rank[file] = piece;
  };
  rank[(2 * take_digit(4)) + 1] = 'B';
  rank[2 * static_cast<std::size_t>(take_digit(4))] = 'B';
  fill_empty(take_digit(6), 'Q');
  constexpr auto kRest = std::to_array<std::string_view>(
      {"NNRKR", "NRNKR", "NRKNR", "NRKRN", "RNNKR", "RNKNR", "RNKRN", "RKNNR", "RKNRN", "RKRNN"});
  for (const char piece : kRest.at(number)) fill_empty(0, piece);
  return rank;
}

}  // namespace

State Rules::numbered_start(int number) const {
  const int black = starts_ > kBackRanks ? number / kBackRanks : number;
  return parse_position(fmt::format("{}/pppppppp/8/8/8/8/PPPPPPPP/{} w KQkq",
                                    lower_case(back_rank(black)), back_rank(number % kBackRanks)));
}

}  // namespace spar::chess
