#include "engine/protocol/info.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/input/words.h"

namespace spar {
namespace {

// The protocols count a mate in the winner's moves, and scores in plies.
int score_of_mate(std::int64_t moves) {
  const int near = static_cast<int>(std::clamp<std::int64_t>(moves, -999, 999));
  return near > 0 ? kWin - ((2 * near) - 1) : -kWin - (2 * near);
}

std::string score_text(int score) {
  if (!is_decisive(score)) return fmt::format("cp {}", score);
  const int moves = (kWin - std::abs(score) + 1) / 2;
  return fmt::format("mate {}", score > 0 ? moves : -moves);
}

}  // namespace

void Info::read(std::string_view words) {
  constexpr std::int64_t kDeepest = 255;
  Info line;
  for (auto word = take_word(words); !word.empty() && word != "string" && word != "pv";
       word = take_word(words)) {
    if (word == "lowerbound" || word == "upperbound") return;
    if (word != "multipv" && word != "depth" && word != "cp" && word != "mate") continue;
    const auto value = plain_integer(take_word(words));
    if (!value || (word == "multipv" && *value > 1)) return;
    if (word == "depth")
      line.depth = static_cast<int>(std::clamp<std::int64_t>(*value, 0, kDeepest));
    if (word == "cp")
      line.score =
          static_cast<int>(std::clamp<std::int64_t>(*value, -kMaxEvaluation, kMaxEvaluation));
    if (word == "mate") line.score = score_of_mate(*value);
  }
  // A depth beside no score is of an iteration that may never end.
  if (line.depth > 0 && (line.score != kNoScore || score == kNoScore)) depth = line.depth;
  if (line.score != kNoScore) score = line.score;
}

std::string info_line(const Choice& choice, std::string_view move, Duration elapsed) {
  const double rate = static_cast<double>(choice.nodes) / seconds(std::max(elapsed, Duration(1)));
  return fmt::format("info depth {} score {} nodes {} nps {:.0f} time {} pv {}", choice.depth,
                     score_text(choice.score), choice.nodes, rate,
                     elapsed / std::chrono::milliseconds(1), move);
}

}  // namespace spar
