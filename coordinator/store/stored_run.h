#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include <nlohmann/json.hpp>

#include "coordinator/runs/openings/table.h"
#include "coordinator/runs/resolved_config.h"
#include "coordinator/store/summaries.h"

namespace spar {

// The run that `which` names: its number, its name, or "latest". Of several with one name, and for
// "latest", it is the one started last. Throws InputError.
RunRow find_run(const Store& store, std::string_view which);

// For what changes a run: a name that several runs share is an error.
RunRow find_only_run(const Store& store, std::string_view which);

// So is "latest", if the run that was started last is not also the newest.
RunRow find_run_to_delete(const Store& store, std::string_view which);

// The stages of its test that led to `run`, in order, and then `run`.
std::vector<RunRow> stages_up_to(const Store& store, const RunRow& run);

struct StoredTree {
  TreeLookup moves_from;
  TreeLookup moves_to;
};

// A run as a reader of the store sees it, finished or not. The store must outlive this.
class StoredRun {
 public:
  StoredRun(const Store& store, RunRow row);
  // With this summary, in place of the stored one.
  StoredRun(const Store& store, RunRow row, Json summary);
  // As find_run, with its row and its summary of the same moment.
  static StoredRun find(const Store& store, std::string_view which);

  [[nodiscard]] const Store& store() const { return *store_; }
  [[nodiscard]] const RunRow& row() const { return row_; }
  [[nodiscard]] const StoredConfig& config() const { return config_; }
  [[nodiscard]] const StoredSummary& summary() const { return summary_; }
  // `has_writer` is whether a coordinator has the store.
  [[nodiscard]] RunStatus status(bool has_writer) const;
  [[nodiscard]] Json history() const;
  [[nodiscard]] Setup setup() const;
  // Of its test, in order: those that led to it, itself, and those that it now leads to.
  [[nodiscard]] std::vector<RunRow> stages() const;

  // What was submitted; for another run, a config that asks for the same, without its files. Both
  // throw InputError for a table that was kept.
  [[nodiscard]] Submission submission() const;
  // The same for a person to change: the config as text, and only the names of the other files.
  struct Source {
    std::string config;
    std::vector<std::string> overrides;
    std::vector<std::string> files;
  };
  [[nodiscard]] Source source() const;

  [[nodiscard]] std::unique_ptr<Game> game() const;
  // Throws InputError for an external game, whose positions spar cannot know.
  void require_rules() const;
  // Those that differ from the game's usual rules.
  [[nodiscard]] RuleValues unusual_rules() const;

  // Null unless it is a run of openings with results.
  [[nodiscard]] const OpeningTable* table() const { return summary_.results_as<OpeningTable>(); }
  // The moves of that table. Throws InputError if there is none.
  [[nodiscard]] StoredTree tree() const;

  // Streams those of the games that summary() counts, in order.
  void for_each_game(const std::function<void(const PlayedGame&)>& visit,
                     Range range = kAllGames) const;

 private:
  const Store* store_;
  RunRow row_;
  StoredConfig config_;
  StoredSummary summary_;
};

// What `spar status --json` prints: of one run with its opening lines, and without those, of the
// next few runs after that number.
RunStatus run_status(const Store& store, const RunRow& row, bool has_writer);
std::vector<RunStatus> statuses_after(const Store& store, std::int64_t run, bool has_writer);

// A run that cannot be read has the state `failed`, and the reason as its result.
RunEntry run_entry(const Store& store, const RunRow& row, bool has_writer);
// Throws InputError for a bad query.
RunList list_runs(const Store& store, const RunQuery& query, bool has_writer);

}  // namespace spar
