#include "coordinator/optimizers/relay.h"

namespace spar {

std::int64_t Relay::horizon() const {
  return first_->horizon() + (second_ ? second_->horizon() : 0);
}

Trial Relay::trial(std::int64_t number) const {
  if (!second_) return first_->trial(number);
  Trial trial = second_->trial(number - first_games_);
  trial.opening += first_games_;
  return trial;
}

void Relay::tell(const PlayedGame& game) {
  if (second_) {
    second_->tell(game);
    return;
  }
  first_->tell(game);
  ++first_games_;
  hand_over_if_due();
}

void Relay::absorb_analysis(const AnalysisResult& result) {
  first_->absorb_analysis(result);
  hand_over_if_due();
}

void Relay::adopt(const Step& step) {
  first_->adopt(step);
  hand_over_if_due();
}

void Relay::hand_over_if_due() {
  if (!first_->is_waiting() && first_->horizon() == first_games_)
    second_ = make_second_(*first_, first_games_);
}

Methods Relay::methods() const {
  Methods methods = first_->methods();
  const Methods later = current().methods();
  for (std::size_t i = 0; i < methods.size(); ++i) {
    if (later[i]) methods[i] = later[i];
  }
  return methods;
}

}  // namespace spar
