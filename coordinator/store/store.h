#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "coordinator/games.h"
#include "coordinator/store/writer_lock.h"

namespace SQLite {  // NOLINT(readability-identifier-naming)
class Database;
}

namespace spar {

struct RunRow {
  std::int64_t id = 0;
  std::uint64_t key = 0;
  std::string identity;
  std::string kind;
  std::string game;
  std::string name;
  std::string config;  // JSON.

  std::string started;
};

// The SQLite file that holds runs and their games. For use by one thread.
class Store {
 public:
  enum class Access : std::uint8_t { kRead, kWrite, kCreate };

  // Any number may read while one writes. kCreate is kWrite, and creates the store if there is
  // none. Throws InputError, and leaves the file as it was, if it is no store that this version can
  // use.
  Store(const std::string& path, Access access);
  ~Store();
  Store(const Store&) = delete;
  Store(Store&&) = delete;
  Store& operator=(const Store&) = delete;
  Store& operator=(Store&&) = delete;

  // When this returns, all of `work` is on disk. When it throws, none is.
  void transact(const std::function<void()>& work);

  // From the least to the most recently started.
  [[nodiscard]] std::vector<RunRow> runs() const;
  // JSON, as Scheduler::summary made it; an empty object until then.
  [[nodiscard]] std::string summary(std::int64_t run) const;
  // Adds a row whose id is 0, and sets its id. Otherwise updates name and config. Marks it started.
  void start_run(RunRow& run);
  void set_summary(std::int64_t run, const std::string& summary);
  // Its number is never used again.
  void delete_run(std::int64_t run);

  // `games` are consecutive, and none is stored yet.
  void add_batch(std::int64_t run, const std::string& worker, std::span<const PlayedGame> games);
  [[nodiscard]] std::vector<Range> batches(std::int64_t run) const;
  // Streams the stored games of `range` in order, while `visit` returns true.
  void read_games(std::int64_t run, Range range,
                  const std::function<bool(const PlayedGame&)>& visit) const;

  void add_step(std::int64_t run, const Step& step);
  [[nodiscard]] std::vector<Step> steps(std::int64_t run) const;

  // Returns the stamp that stands, which is the first one given.
  std::string agree_on_build(std::int64_t run, const std::string& build, const std::string& stamp);
  [[nodiscard]] std::optional<std::string> stamp_of(std::int64_t run,
                                                    const std::string& build) const;

 private:
  std::string path_;
  std::optional<WriterLock> lock_;
  std::unique_ptr<SQLite::Database> database_;
};

}  // namespace spar
