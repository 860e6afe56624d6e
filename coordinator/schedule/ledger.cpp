#include "coordinator/schedule/ledger.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace spar {

Ledger::Ledger(Store& store, std::int64_t run, const Config& config) : store_(&store), id_(run) {
  std::vector<Step> steps = store.steps(run);
  stored_steps_ = steps.size();
  run_ = make_run(config, std::move(steps));
}

void Ledger::catch_up(std::int64_t end, const std::function<void()>& before_each) {
  if (run_->finished()) return;
  before_each();
  store_->read_games(id_, {.first = absorbed_, .end = end}, [&](const PlayedGame& game) {
    digest_.add(fmt::format("{}\n{}\n{}\n", game.position, game.moves, result_text(game.result)));
    faults_.add(game);
    run_->absorb(game);
    if (history_.note(*run_, ++absorbed_)) is_history_published_ = false;
    before_each();
    return !run_->finished();
  });
  for (; stored_steps_ < run_->steps().size(); ++stored_steps_)
    store_->add_step(id_, run_->steps()[stored_steps_]);
}

void Ledger::drop_the_undecided() {
  store_->drop_games_from(id_, run_->horizon());
  store_->keep_first_steps(id_, run_->steps().size());
}

void Ledger::publish_history() {
  if (!is_history_published_) store_->set_detail(id_, Detail::kHistory, history_.text());
  is_history_published_ = true;
}

Json Ledger::summary() const {
  Json summary = {
      {"games", absorbed_}, {"planned_games", run_->progress().total}, {"digest", digest_.hex()}};
  summary.update(faults_.summary());
  summary.update(run_->summary());
  return summary;
}

}  // namespace spar
