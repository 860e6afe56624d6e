#include "worker/tasks/adjudicator.h"

#include <cstdlib>
#include <utility>

#include "engine/search/score.h"

namespace spar {
namespace {

bool applies(const v1::Adjudication& rule, int streak, int plies) {
  return rule.moves() > 0 && std::cmp_greater_equal(streak / 2, rule.moves()) &&
         std::cmp_greater_equal(plies, rule.after_plies());
}

}  // namespace

void Adjudicator::add_score(Side mover, int score) {
  if (score == kNoScore) {
    winning_ = {};
    level_ = 0;
    return;
  }
  for (const Side side : {kFirst, kSecond}) {
    const bool winning = std::cmp_greater_equal(side == mover ? score : -score, resign_.score());
    winning_[side] = winning ? winning_[side] + 1 : 0;
  }
  level_ = std::cmp_less_equal(std::abs(score), draw_.score()) ? level_ + 1 : 0;
}

Ending Adjudicator::verdict(int plies) const {
  for (const Side side : {kFirst, kSecond}) {
    if (applies(resign_, winning_[side], plies)) {
      return {.result = win_for(side), .cause = kByResignation};
    }
  }
  if (applies(draw_, level_, plies)) return {.result = Result::kDraw, .cause = kByAgreement};
  return {};
}

}  // namespace spar
