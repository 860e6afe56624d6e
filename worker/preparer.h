#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>
#include <set>
#include <stop_token>
#include <string>

#include "engine/external/listed_engine.h"
#include "worker/client.h"
#include "worker/external/catalogue.h"

namespace spar {

// Gets external players ready, for all the cores of a worker. Safe to share between threads.
class Preparer {
 public:
  // The client must outlive this. Once `stop` is requested, prepare throws Abandoned.
  Preparer(Client& client, const EngineList& engines, const std::filesystem::path& cache,
           std::stop_token stop);

  [[nodiscard]] Catalogue& catalogue() { return catalogue_; }

  // Builds the engine, has the coordinator agree to it, and points its options at the files that
  // the run carries. Throws Problem. A build goes on when just its batch is no longer wanted.
  void prepare(std::uint64_t run_key, v1::External& player);

 private:
  void vouch(std::uint64_t run_key, const std::string& build, const std::string& stamp);
  void fetch_files(const Prepared& prepared, v1::External& player);

  Client* client_;
  Catalogue catalogue_;
  std::filesystem::path cache_;
  std::stop_token stop_;
  std::atomic<bool> stopping_ = false;  // The same, in the form that engines watch.
  std::stop_callback<std::function<void()>> mirror_;
  std::mutex mutex_;
  std::set<std::pair<std::uint64_t, std::string>> vouched_;  // Runs and builds.
};

}  // namespace spar
