#include "coordinator/tuning/relay.h"

#include <algorithm>
#include <cmath>

namespace spar {
namespace {

// A guessed range moves with the start.
std::vector<Parameter> restarted(std::vector<Parameter> parameters,
                                 std::span<const double> starts) {
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    Parameter& parameter = parameters[i];
    parameter.start = std::round(starts[i]);
    if (!parameter.has_guessed_range) continue;
    const double span = std::ceil((parameter.max - parameter.min) / 2);
    parameter.min = std::max<double>(parameter.start - span, -kMaxWeight);
    parameter.max = std::min<double>(parameter.start + span, kMaxWeight);
  }
  return parameters;
}

}  // namespace

Relay::Relay(const Config& config, std::vector<Step> known_steps)
    : config_(config),
      handover_(std::get<TuneSettings>(config.settings).regression_games),
      regression_(config, std::move(known_steps)) {}

std::int64_t Relay::horizon() const {
  return adaptive_ ? handover_ + adaptive_->horizon() : regression_.horizon();
}

Trial Relay::trial(std::int64_t number) const {
  if (!adaptive_) return regression_.trial(number);
  Trial trial = adaptive_->trial(number - handover_);
  trial.opening += handover_;
  return trial;
}

void Relay::tell(const PlayedGame& game) {
  if (adaptive_) {
    adaptive_->tell(game);
    return;
  }
  regression_.tell(game);
  if (++told_ < handover_) return;
  adaptive_.emplace(
      config_, restarted(std::get<TuneSettings>(config_.settings).parameters, regression_.best()));
}

const Optimizer& Relay::current() const {
  if (adaptive_) return *adaptive_;
  return regression_;
}

}  // namespace spar
