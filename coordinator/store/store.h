#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "coordinator/config/submission.h"
#include "coordinator/model/analysis.h"
#include "coordinator/model/listing.h"
#include "coordinator/model/speed.h"
#include "coordinator/model/step.h"
#include "coordinator/model/summary.h"
#include "coordinator/store/writer_lock.h"

namespace SQLite {  // NOLINT(readability-identifier-naming)
class Database;
}

namespace spar {

enum class MoveEnd : std::uint8_t;
struct TreeMove;
using TreeMoves = std::vector<TreeMove>;

struct RunRow {
  std::int64_t id = 0;
  std::uint64_t key = 0;
  std::string identity;  // Empty for a table that was kept, which no config describes.
  std::string kind;
  std::string game;
  std::string name;
  std::string config;  // JSON.
  std::string owner;   // Empty if it is not known.

  std::string created;
  std::string started;
  RunState state = RunState::kStopped;
  bool is_submitted = false;

  // Whether it holds games from a file or another run, and so has no players of its own.
  [[nodiscard]] bool is_kept() const { return identity.empty(); }
};

// What is empty or 0 matches all.
struct RunPattern {
  std::string name;
  std::string identity;
  std::string played_kind;  // A table that was kept has none.
  std::string game;
  std::int64_t after = 0;
  bool is_queued = false;
  std::int64_t latest = RunQuery::kAll;  // So many of them, that were started last.
};

enum class GameText : std::uint8_t { kPlayer, kEnding };

// The parts of a run's results that are stored apart from its summary. Only release 1.0.0 wrote
// openings here.
enum class Detail : std::uint8_t { kOpenings, kHistory };

// Stored games that one worker played.
struct BatchRow {
  Range range;
  WorkerId worker = 0;
  std::string worker_name;
  bool is_for_audit = false;             // Chosen to be played again.
  std::optional<WorkerId> confirmed_by;  // Who did so and agreed, unless it is barred.
};

// The disk is full or broken, or the file is gone. No other error of a store concerns more than one
// run.
struct WriteFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The SQLite file that holds runs and their games. For use by one thread.
class Store {
 public:
  enum class Access : std::uint8_t { kRead, kDelete, kWrite, kCreate };
  enum class Disk : std::uint8_t { kDetect, kNetwork };

  // Any number may read while one deletes or writes. kRead and kDelete keep a store's format, and
  // work on a full disk. The other two migrate it, and kCreate creates it if there is none. Throws
  // InputError, and leaves the file as it was, if it is no store that this version can use.
  Store(const std::string& path, Access access, Disk disk = Disk::kDetect);
  ~Store();

  // When this returns, all of `work` is on disk. When it throws, none is. A nested call joins the
  // outer transaction.
  void transact(const std::function<void()>& work);

  // Moves all that is committed from the log into the store's own file, without waiting for
  // readers.
  void checkpoint();
  // Writes a consistent snapshot into an empty file.
  void copy_to(const std::filesystem::path& file) const;

  // `work` reads one consistent snapshot. Keep it short: on a network disk it holds up the
  // writer.
  void read_at_once(const std::function<void()>& work) const;

  [[nodiscard]] const std::string& path() const { return path_; }

  // JSON; an empty object until one is stored. See summaries.h.
  [[nodiscard]] std::string summary(std::int64_t run) const;
  // Adds a row whose id is 0, and sets its id. Otherwise updates name and config. Marks it started.
  void start_run(RunRow& run);
  void set_summary(std::int64_t run, const std::string& summary);
  // Takes back what its summary says of how it ended, until loading it has settled that anew.
  void reopen(std::int64_t run);
  // JSON, or "null".
  [[nodiscard]] std::string detail(std::int64_t run, Detail detail) const;
  void set_detail(std::int64_t run, Detail detail, const std::string& json);
  void set_state(std::int64_t run, RunState state);
  // For a new coordinator: marks the runs that were left running as queued or stopped.
  void release_runs();
  void set_key(std::int64_t run, std::uint64_t key);
  // A transaction of its own, which works on a full disk. The number is never used again.
  void delete_run(std::int64_t run);

  void add_step(std::int64_t run, const Step& step);
  [[nodiscard]] std::vector<Step> steps(std::int64_t run) const;
  void keep_first_steps(std::int64_t run, std::size_t steps);

  // The speed at which the run's clocks need no scaling.
  [[nodiscard]] Speed reference_speed(std::int64_t run) const;
  void set_reference_speed(std::int64_t run, const Speed& speed);

  // Stores the record unless the build has one already, and returns the stamp that stands.
  std::string agree_on_build(std::int64_t run, const std::string& build, const BuildRecord& record);
  [[nodiscard]] BuildRecords builds(std::int64_t run) const;
  [[nodiscard]] std::optional<std::string> stamp_of(std::int64_t run,
                                                    const std::string& build) const;

  // These are in stored_listing.cpp.
  [[nodiscard]] std::optional<RunRow> run(std::int64_t id) const;
  // Its config and summary, without the parameters and options, of which there may be thousands.
  // A tournament whose ratings say who leads keeps only two of its pairings.
  [[nodiscard]] std::pair<std::string, std::string> outline(std::int64_t id) const;
  // From the least to the most recently started.
  [[nodiscard]] std::vector<RunRow> runs(const RunPattern& pattern = {}) const;
  [[nodiscard]] std::vector<std::int64_t> run_numbers(std::int64_t after = 0,
                                                      std::int64_t most = RunQuery::kAll) const;
  [[nodiscard]] std::vector<std::string> run_names() const;
  // All that match, whatever the query's `most`, and newest first.
  [[nodiscard]] std::vector<std::int64_t> search_runs(const RunQuery& query, bool has_writer) const;
  [[nodiscard]] std::optional<std::string> verdict(std::int64_t run) const;
  [[nodiscard]] StoreTotals totals(bool has_writer) const;
  // It changes when the results of the matches do.
  [[nodiscard]] std::string stamp_of_matches() const;

  // These are in game_search.cpp.
  // It reads only the blocks of games that have a match.
  [[nodiscard]] std::vector<std::int64_t> search_games(std::int64_t run, const GameQuery& query,
                                                       Range range, std::int64_t most) const;
  [[nodiscard]] std::int64_t count_matching(std::int64_t run, const GameQuery& query,
                                            std::int64_t end) const;
  [[nodiscard]] std::string worker_of(std::int64_t run, std::int64_t game) const;
  // The first hundred.
  [[nodiscard]] std::vector<std::string> texts_in(std::int64_t run, GameText text) const;
  // These two are of the games that count. The second is a part of their list, newest first.
  [[nodiscard]] std::map<std::string, std::int64_t> faults_by_worker() const;
  [[nodiscard]] std::vector<GameOfRun> faults_on(const std::string& machine, Range places) const;

  // These are in stored_games.cpp.
  // `games` are those of the batch, and none is stored yet.
  void add_batch(std::int64_t run, const BatchRow& batch, std::span<const PlayedGame> games);
  [[nodiscard]] std::vector<BatchRow> batches(std::int64_t run) const;
  // Streams the stored games of `range` in order, while `visit` returns true. No lock is held
  // during a visit, so a slow reader never holds up the writer.
  void read_games(std::int64_t run, Range range,
                  const std::function<bool(const PlayedGame&)>& visit) const;
  void confirm_batch(std::int64_t run, std::int64_t first_game, WorkerId confirmed_by);
  void drop_games_from(std::int64_t run, std::int64_t first);

  void add_ban(const Ban& ban);
  [[nodiscard]] std::vector<Ban> bans() const;
  // Those of barred workers that no unbarred worker has confirmed.
  [[nodiscard]] std::vector<Range> suspect_batches(std::int64_t run) const;
  void drop_batch(std::int64_t run, Range batch);

  // These are in stored_analyses.cpp.

  void add_analysis(std::int64_t run, std::int64_t number, WorkerId worker, Duration elapsed,
                    const AnalysisResult& result);
  [[nodiscard]] AnalysisResult analysis(std::int64_t run, std::int64_t number) const;
  [[nodiscard]] std::vector<std::int64_t> analysis_numbers(std::int64_t run) const;
  // The first that a barred worker did.
  [[nodiscard]] std::optional<std::int64_t> suspect_analysis(std::int64_t run) const;
  void drop_analyses_from(std::int64_t run, std::int64_t first);

  // These are in stored_trees.cpp.
  void drop_tree(std::int64_t run);
  void set_tree(std::int64_t run, const TreeMoves& moves);
  [[nodiscard]] TreeMoves tree_moves(std::int64_t run, MoveEnd end, std::uint64_t position) const;

  // These are in stored_files.cpp.
  static constexpr std::size_t kFilePart = 1 << 20;
  // Replaces the run's submission; null leaves it none.
  void set_submission(std::int64_t run, const Submission* submission);
  void copy_submission(std::int64_t from, std::int64_t to);
  // The files whose contents are not asked for are null.
  enum class Contents : std::uint8_t { kOfAll, kOfConfig };
  [[nodiscard]] Submission submission(std::int64_t run, Contents contents = Contents::kOfAll) const;
  // Empty after the last part.
  [[nodiscard]] std::string file_part(const std::string& digest, std::int64_t part) const;

 private:
  // Adds stored games to `game_counts`, or with a sign of -1, takes them out.
  void count_games(std::int64_t run, Range range, int sign);
  void drop_games(std::int64_t run, Range range);
  [[nodiscard]] bool keeps_format() const { return access_ <= Access::kDelete; }
  void open();
  bool open_on_full_disk();
  void set_up(bool is_disk_full);
  void close();
  void transact_even_if_full(const std::function<void()>& work);
  // A checkpoint that waits for readers, and gives the log's space back. False if it could not.
  bool empty_log(std::chrono::milliseconds patience);
  void require_files_in_place();
  void require_unchanged() const;

  std::string path_;  // As it was given.
  std::string file_;  // Absolute, and without links.
  Access access_;
  Disk disk_;
  std::optional<WriterLock> lock_;
  ino_t inode_ = 0;      // Of a writer's file,
  ino_t log_inode_ = 0;  // and of its write-ahead log, if it has one.
  // Of a store that is read without locks. Reading a run begins and ends with run(), which checks
  // it.
  std::optional<std::filesystem::file_time_type> frozen_at_;
  std::unique_ptr<SQLite::Database> database_;
};

}  // namespace spar
