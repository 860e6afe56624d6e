#include "cli/records/tabulate.h"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "cli/arguments/cores.h"
#include "cli/arguments/game_options.h"
#include "cli/arguments/store_options.h"
#include "cli/output/progress_line.h"
#include "cli/records/record_tracer.h"
#include "cli/records/unreadable_games.h"
#include "coordinator/config/sections.h"
#include "coordinator/runs/openings/observed_openings.h"
#include "coordinator/store/kept_table.h"
#include "coordinator/store/stored_run.h"
#include "coordinator/views/figures.h"
#include "coordinator/views/json_fields.h"
#include "engine/games/registry.h"
#include "engine/records/replay.h"

namespace spar {
namespace {

ObservedOpenings::Options options_of(const Arguments& arguments) {
  return {.plies = arguments.integer("--plies", 1, OpeningTree::kDeepest).value_or(2),
          .min_games = arguments.integer("--min-games", 1, kMostGames),
          .threads = arguments.integer("--cores", 1, kMostCores).value_or(usable_cores())};
}

// Empty without --keep.
std::string name_to_keep(const Arguments& arguments) {
  if (!arguments.has("--keep")) return "";
  return read_run_name(
      {.kind = Node::Kind::kScalar, .scalar = arguments.text("--keep"), .where = {"--keep"}});
}

OpeningNames names_given(const Arguments& arguments, const Game& game) {
  const std::vector<std::string> paths = arguments.all("--names");
  return read_opening_names(game, std::vector<InputFile>(paths.begin(), paths.end()));
}

// Takes the games of a source one by one, shows its progress, and then prints their table.
class Tabulation {
 public:
  Tabulation(const Arguments& arguments, const Game& game, std::string source)
      : arguments_(&arguments),
        info_(&game.info()),
        source_(std::move(source)),
        names_(names_given(arguments, game)),
        observed_(options_of(arguments)) {}

  // Calls `read`, which adds the games. With --keep they go to the store, all or none.
  void make(Store* store, const std::function<void()>& read) {
    const auto work = [&] {
      if (store != nullptr) kept_.emplace(*store, name_to_keep(*arguments_), *info_, source_);
      read();
      unreadable_.require_readable_game();
      if (filtered_out_ > 0 && filtered_out_ + unreadable_.count() == games_read_)
        throw InputError(
            fmt::format("none of the {} passes the filters", counted(filtered_out_, "game")));
      table_ = observed_.finish(names_);
      if (kept_) run_ = kept_->finish(*rules_, table_);
    };
    store != nullptr ? store->transact(work) : work();
  }

  void add(TracedRecord& record) {
    progress_.update([] { return Progress(); }, ++games_read_, std::chrono::steady_clock::now());
    if (record.warning) spdlog::warn("{}", *record.warning);
    if (record.flaw) {
      unreadable_.add(*record.flaw);
      return;
    }
    unreadable_.note_readable_game();
    if (!record.game) {
      ++filtered_out_;
    } else if (const auto number = observed_.add(record.game, record.traced); number && kept_) {
      if (number == 0) rules_ = record.rules;
      record.traced.played.number = *number;
      kept_->add(std::move(record.traced.played));
    }
  }

  void print() {
    progress_.erase();
    table_.list_lines(lookup_in(table_.moves), observed_.game());
    arguments_->has(kJsonOption.name) ? print_as_json() : print_as_text();
  }

 private:
  void print_as_json() const {
    Json json = {{"game", info_->name},
                 {"source", source_},
                 {"games", table_.start.games},
                 {"unfinished_games", observed_.unfinished_games()},
                 {"games_from_elsewhere", observed_.games_from_elsewhere()},
                 {"games_filtered_out", filtered_out_}};
    if (run_) json["run"] = *run_;
    json.update(json_of(table_));
    json.update(unreadable_.json());
    print_json(json);
  }

  void print_as_text() const {
    std::vector<Row> notes;
    for (const auto& [games, why] :
         {std::pair(observed_.unfinished_games(), "without a result"),
          std::pair(observed_.games_from_elsewhere(), "from another position"),
          std::pair(filtered_out_, "by the filters")}) {
      if (games > 0)
        notes.push_back({"Left out", fmt::format("{} {}", counted(games, "game"), why)});
    }
    if (run_)
      notes.push_back(
          {"Kept", fmt::format("as run {}, for spar dashboard and spar export", *run_)});
    const int top = top_of(*arguments_);
    fmt::print("Openings of {} in {} from {}\n\n{}{}", info_->name,
               counted(table_.start.games, "game"), source_, table_text(table_, top, notes),
               unreadable_.text(top == 0));
  }

  const Arguments* arguments_;
  const GameInfo* info_;
  std::string source_;
  OpeningNames names_;
  ObservedOpenings observed_;
  std::optional<KeptTable> kept_;
  std::shared_ptr<const RuleValues> rules_;  // Of the first game that is kept.
  ProgressLine progress_{0, std::chrono::steady_clock::now()};
  UnreadableGames unreadable_;
  std::int64_t games_read_ = 0;
  std::int64_t filtered_out_ = 0;
  OpeningTable table_;
  std::optional<std::int64_t> run_;
};

}  // namespace

std::vector<Option> tabulating_options() {
  return joined(
      {{{.name = "--plies", .value = "N", .help = "the depth for --run or --records (default: 2)"},
        {.name = "--min-games",
         .value = "N",
         .help = "keep the moves that so many games made (default: 1; in a large table, 3)"},
        {.name = "--names",
         .value = "FILE...",
         .help = "lists of named openings, such as lichess's a.tsv to e.tsv",
         .repeats = true},
        {.name = "--keep", .value = "NAME", .help = "store the table and its games as a run"}},
       GameFilter::player_options()});
}

void tabulate_run(const Arguments& arguments) {
  const bool keeps = !name_to_keep(arguments).empty();
  const int plies = options_of(arguments).plies;
  Store store(store_path(arguments), keeps ? Store::Access::kWrite : Store::Access::kRead);
  const StoredRun run = StoredRun::find(store, arguments.text("--run"));
  run.require_rules();
  const std::shared_ptr<const Game> game = run.game();
  const GameFilter filter(arguments, game->info());
  const auto rules = std::make_shared<RuleValues>(run.config().rules);

  Tabulation tabulation(arguments, *game, fmt::format("run {}", run.row().id));
  tabulation.make(keeps ? &store : nullptr, [&] {
    run.for_each_game([&](const PlayedGame& played) {
      TracedRecord record;
      if (filter.accepts_players(played.first, played.second))
        record = {.game = game, .rules = rules, .traced = trace(*game, played, plies)};
      tabulation.add(record);
    });
  });
  tabulation.print();
}

void tabulate_records(const Arguments& arguments) {
  if (!arguments.has("--game")) throw InputError("--records needs --game, as in --game loa");
  const GameInfo& info = find_game(arguments.text("--game"));
  const auto options = options_of(arguments);
  const RecordTracer tracer{.info = &info,
                            .overrides = given_rules(arguments, info),
                            .filter = GameFilter(arguments, info),
                            .plies = options.plies,
                            .cores = options.threads};
  const std::vector<std::string> paths = arguments.all("--records");

  Tabulation tabulation(
      arguments, *make_game(info, rules_of({}, info, tracer.overrides)),
      paths.size() == 1 ? printable(paths[0]) : fmt::format("{} files", paths.size()));
  std::optional<Store> store;
  if (!name_to_keep(arguments).empty())
    store.emplace(store_path(arguments), Store::Access::kCreate);
  tabulation.make(store ? &*store : nullptr, [&] {
    for (const std::string& path : paths)
      tracer.read(path, [&](TracedRecord& record) { tabulation.add(record); });
  });
  tabulation.print();
}

}  // namespace spar
