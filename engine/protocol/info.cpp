#include "engine/protocol/info.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include <fmt/core.h>

#include "engine/base/words.h"

namespace spar {
namespace {

int rounded_within(double value, int least, int most) {
  return static_cast<int>(std::lround(std::clamp<double>(value, least, most)));
}

// The protocols count a mate in the winner's moves, and scores in plies.
int read_score(std::string_view unit, std::string_view text) {
  const auto value = plain_number(text);
  if (!value) return kNoScore;
  if (unit == "cp") return rounded_within(*value, -kMaxEvaluation, kMaxEvaluation);
  const int moves = rounded_within(*value, -999, 999);
  return moves > 0 ? kWin - ((2 * moves) - 1) : -kWin - (2 * moves);
}

std::string score_text(int score) {
  if (!is_decisive(score)) return fmt::format("cp {}", score);
  const int moves = (kWin - std::abs(score) + 1) / 2;
  return fmt::format("mate {}", score > 0 ? moves : -moves);
}

}  // namespace

void Info::read(std::string_view words) {
  constexpr int kDeepest = 255;
  int new_depth = 0;
  std::optional<int> new_score;
  // Fields come in any order, and only `string` takes the rest of the line.
  bool in_moves = false;
  for (auto word = take_word(words); !word.empty() && word != "string"; word = take_word(words)) {
    if (word == "lowerbound" || word == "upperbound") return;
    if (word == "multipv" && plain_integer(take_word(words)).value_or(2) > 1) return;
    if (word == "pv" || word == "score") in_moves = word == "pv";
    if (word == "depth")
      new_depth = rounded_within(plain_number(take_word(words)).value_or(0), 0, kDeepest);
    if (!in_moves && (word == "cp" || word == "mate"))
      new_score = read_score(word, take_word(words));
  }
  // A depth without a score belongs to an iteration that may never finish.
  if (new_depth > 0 && (new_score || score == kNoScore)) depth = new_depth;
  score = new_score.value_or(score);
}

std::string info_line(const SearchResult& choice, std::string_view move, Duration elapsed) {
  const double rate = static_cast<double>(choice.nodes) / seconds(std::max(elapsed, Duration(1)));
  return fmt::format("info depth {} score {} nodes {} nps {:.0f} time {} pv {}", choice.depth,
                     score_text(choice.score), choice.nodes, rate,
                     elapsed / std::chrono::milliseconds(1), move);
}

}  // namespace spar
