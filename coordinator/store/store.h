#pragma once

#include <array>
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
#include "coordinator/games.h"
#include "coordinator/store/writer_lock.h"
#include "coordinator/tuning/step.h"

namespace SQLite {  // NOLINT(readability-identifier-naming)
class Database;
}

namespace spar {

// Whether a run is to be played. That it has finished or failed is in its summary.
enum class RunState : std::uint8_t { kRunning, kQueued, kPaused, kStopped };
inline constexpr std::array<std::string_view, 4> kRunStates = {"running", "queued", "paused",
                                                               "stopped"};

struct RunRow {
  std::int64_t id = 0;
  std::uint64_t key = 0;
  std::string identity;
  std::string kind;
  std::string game;
  std::string name;
  std::string config;  // JSON.

  std::string created;
  std::string started;
  RunState state = RunState::kStopped;
  bool is_submitted = false;
};

// The parts of a run's results that are stored apart from its summary.
enum class Detail : std::uint8_t { kOpenings, kHistory };

// Stored games that one worker played.
struct BatchRow {
  Range range;
  WorkerId worker = 0;
  std::string worker_name;
  bool is_for_audit = false;             // Chosen to be played again.
  std::optional<WorkerId> confirmed_by;  // Who did so and agreed, unless it is barred.
};

// A worker whose games do not count.
struct Ban {
  WorkerId worker = 0;
  std::string worker_name;
  std::string reason;
  std::int64_t run = 0;  // 0 for all.
};

// The disk is full or broken. No other error of a store concerns more than one run.
struct WriteFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The SQLite file that holds runs and their games. For use by one thread.
class Store {
 public:
  enum class Access : std::uint8_t { kRead, kWrite, kCreate };
  enum class Disk : std::uint8_t { kDetect, kNetwork };

  // Any number may read while one writes. kCreate is kWrite, and creates the store if there is
  // none. Throws InputError, and leaves the file as it was, if it is no store that this version can
  // use.
  Store(const std::string& path, Access access, Disk disk = Disk::kDetect);
  ~Store();
  Store(const Store&) = delete;
  Store(Store&&) = delete;
  Store& operator=(const Store&) = delete;
  Store& operator=(Store&&) = delete;

  // When this returns, all of `work` is on disk. When it throws, none is. One within another is
  // part of it.
  void transact(const std::function<void()>& work);

  // All that `work` reads is of one moment. Keep it short: on a network disk it holds up the
  // writer.
  void read_at_once(const std::function<void()>& work) const;

  // From the least to the most recently started.
  [[nodiscard]] std::vector<RunRow> runs() const;
  // JSON, as Scheduler::summary made it; an empty object until then.
  [[nodiscard]] std::string summary(std::int64_t run) const;
  // Adds a row whose id is 0, and sets its id. Otherwise updates name and config. Marks it started.
  void start_run(RunRow& run);
  void set_summary(std::int64_t run, const std::string& summary);
  // JSON, or "null".
  [[nodiscard]] std::string detail(std::int64_t run, Detail detail) const;
  void set_detail(std::int64_t run, Detail detail, const std::string& json);
  void set_state(std::int64_t run, RunState state);
  // For a new coordinator: whoever was playing the runs has gone.
  void release_runs();
  void set_key(std::int64_t run, std::uint64_t key);
  // Its number is never used again.
  void delete_run(std::int64_t run);

  void add_step(std::int64_t run, const Step& step);
  [[nodiscard]] std::vector<Step> steps(std::int64_t run) const;
  void keep_first_steps(std::int64_t run, std::size_t steps);

  // Both return the value that stands, which is the first one given.
  std::int64_t agree_on_speed(std::int64_t run, std::int64_t speed);
  std::string agree_on_build(std::int64_t run, const std::string& build, const std::string& stamp);
  [[nodiscard]] std::optional<std::string> stamp_of(std::int64_t run,
                                                    const std::string& build) const;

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
  // Those of barred workers that no worker in good standing has confirmed.
  [[nodiscard]] std::vector<Range> suspect_batches(std::int64_t run) const;
  void drop_batch(std::int64_t run, Range batch);

  // These are in stored_files.cpp.
  // Replaces the run's submission; null leaves it none.
  void set_submission(std::int64_t run, const Submission* submission);
  [[nodiscard]] Submission submission(std::int64_t run) const;
  // Empty after the last part.
  [[nodiscard]] std::string file_part(const std::string& digest, std::int64_t part) const;

 private:
  std::string path_;
  std::optional<WriterLock> lock_;
  // Of a store that is read without locks. Reading a run begins and ends with runs(), which checks
  // it.
  std::optional<std::filesystem::file_time_type> frozen_at_;
  std::unique_ptr<SQLite::Database> database_;
};

}  // namespace spar
