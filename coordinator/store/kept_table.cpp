#include "coordinator/store/kept_table.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "coordinator/model/fingerprint.h"
#include "coordinator/store/summaries.h"
#include "engine/base/entropy.h"
#include "engine/base/login_name.h"

namespace spar {

KeptTable::KeptTable(Store& store, std::string name, const GameInfo& game, std::string source)
    : store_(&store),
      row_{.key = unpredictable(),
           .kind = "openings",
           .game = std::string(game.name),
           .name = std::move(name),
           .owner = login_name()},
      source_(std::move(source)) {
  if (const auto others = store.runs({.name = row_.name, .latest = 1}); !others.empty()) {
    throw InputError(fmt::format("run {} is named {} already; delete it, or choose another name",
                                 others[0].id, quote(row_.name)));
  }
  store.start_run(row_);
}

void KeptTable::add(PlayedGame game) {
  constexpr std::size_t kGamesInBatch = 4096;
  if (game.number == 0) {
    waiting_.clear();
    store_->drop_games_from(row_.id, 0);
    digest_ = {};
  }
  digest_.add(digest_text(game));
  waiting_.push_back(std::move(game));
  if (waiting_.size() == kGamesInBatch) store_games();
}

void KeptTable::store_games() {
  if (waiting_.empty()) return;
  const Range range{.first = waiting_.front().number, .end = waiting_.back().number + 1};
  store_->add_batch(row_.id, {.range = range}, waiting_);
  waiting_.clear();
}

std::int64_t KeptTable::finish(const RuleValues& rules, const OpeningTable& table) {
  store_games();
  const std::int64_t games = table.start.games;
  Json config = {{"game", row_.game},
                 {"name", row_.name},
                 {"priority", 0},
                 {"share", 1},
                 {"rules", rules},
                 {"seed", 0},
                 {"start_from", {{"random_plies", 0}}},
                 {"players", Json::array()},
                 {"openings", {{"games", games}, {"plies", table.plies}, {"source", source_}}}};
  if (table.start.position) config["start_from"]["position"] = *table.start.position;
  row_.config = config.dump();
  store_->start_run(row_);

  StoredSummary summary = empty_summary(row_);
  summary.finished = true;
  summary.games = games;
  summary.planned_games = games;
  summary.digest = digest_.hex();
  summary.results = table;
  store_summary(*store_, row_.id, summary_rows(std::move(summary)));
  return row_.id;
}

}  // namespace spar
