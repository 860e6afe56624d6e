#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/base/listed_engine.h"
#include "worker/builds/catalogue.h"
#include "worker/client/client.h"

namespace spar {

// An engine, and what keeps its build and its files in the cache.
struct ReadyEngine {
  std::shared_ptr<const Prepared> prepared;
  std::vector<Descriptor> held;
};

// Gets external players ready, for all the cores of a worker. Safe to share between threads.
class Preparer {
 public:
  // The client must outlive this. Once `stop` is requested, prepare throws Abandoned.
  Preparer(Client& client, const EngineList& engines, const Cache& cache, std::stop_token stop);

  [[nodiscard]] Catalogue& catalogue() { return catalogue_; }
  // `stop`, as the flag that child processes poll.
  [[nodiscard]] const std::atomic<bool>& stopping() const { return stopping_; }

  // Builds the engine, has the coordinator agree to it, and points its options at the files that
  // the run carries. Throws Problem. Abandoning a batch does not stop its build.
  [[nodiscard]] ReadyEngine prepare(std::uint64_t run_key, v1::External& player);

 private:
  ReadyEngine build(std::uint64_t run_key, const v1::External& player);
  void vouch(std::uint64_t run_key, const std::string& build, const Prepared& prepared);
  void fetch_files(v1::External& player, ReadyEngine& ready);
  std::string fetch_part(const std::string& digest, int part);

  Client* client_;
  FetchPart fetch_;
  Catalogue catalogue_;
  Cache cache_;
  std::stop_token stop_;
  std::atomic<bool> stopping_ = false;
  std::stop_callback<std::function<void()>> mirror_;
  std::mutex mutex_;
  std::set<std::pair<std::uint64_t, std::string>> vouched_;  // Runs and builds.
};

}  // namespace spar
