#include "coordinator/queue/replayer.h"

#include <utility>

#include "coordinator/model/fingerprint.h"
#include "coordinator/runs/registry.h"

namespace spar {

Replayer::Replayer(const Store& store, std::int64_t run, const Config& config)
    : id_(run),
      steps_(store.steps(run)),
      stored_steps_(steps_.size()),
      run_(find_run_kind(config.kind).start(config)) {}

std::int64_t Replayer::analysis_horizon() const { return analysed_ + std::ssize(run_->analyses()); }

const Analysis* Replayer::find_analysis(std::int64_t number) const {
  if (number < analysed_ || number >= analysis_horizon()) return nullptr;
  return &run_->analyses()[number - analysed_];
}

StepJob Replayer::catch_up(const Store& store, std::int64_t games_end, std::int64_t analyses_end,
                           const std::function<void()>& before_each) {
  const auto wants_game = [&] {
    if (run_->is_waiting()) return false;
    if (std::exchange(noted_, absorbed_) != absorbed_ && history_.note(*run_, absorbed_))
      is_history_stored_ = false;
    before_each();
    return !run_->finished();
  };
  while (true) {
    if (wants_game()) {
      if (absorbed_ >= games_end) return nullptr;
      store.read_games(id_, {.first = absorbed_, .end = games_end}, [&](const PlayedGame& game) {
        absorb(game);
        return wants_game();
      });
    } else if (run_->needs_step()) {
      if (adopted_ == steps_.size()) return run_->step_job();
      run_->adopt(steps_[adopted_++]);
    } else if (analysed_ < std::min(analyses_end, analysis_horizon())) {
      absorb(store.analysis(id_, analysed_));
    } else {
      return nullptr;
    }
  }
}

void Replayer::absorb(const PlayedGame& game) {
  digest_.add(digest_text(game));
  faults_.add(game);
  least_scale_ = std::min(least_scale_, game.clock_scale);
  most_scale_ = std::max(most_scale_, game.clock_scale);
  run_->absorb(game);
  ++absorbed_;
}

void Replayer::absorb(const AnalysisResult& result) {
  if (!result.answers(run_->analyses().front()))
    throw std::runtime_error("the stored analyses do not fit this run; --fresh starts it anew");
  run_->absorb_analysis(result);
  ++analysed_;
}

void Replayer::store_steps(Store& store) {
  for (; stored_steps_ < steps_.size(); ++stored_steps_) store.add_step(id_, steps_[stored_steps_]);
}

void Replayer::store_history(Store& store) {
  if (!is_history_stored_) store.set_detail(id_, Detail::kHistory, history_.text());
  is_history_stored_ = true;
}

void Replayer::add_totals(Summary& summary) const {
  summary.games = absorbed_;
  summary.planned_games = run_->progress().total;
  summary.digest = digest_.hex();
  summary.faults = faults_;
  if (least_scale_ < 1 || most_scale_ > 1)
    summary.clock_scales = {.min = least_scale_, .max = most_scale_};
}

}  // namespace spar
