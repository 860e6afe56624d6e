#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "engine/base/listed_engine.h"
#include "engine/base/time.h"
#include "spar/v1/coordinator.pb.h"
#include "worker/builds/build.h"
#include "worker/builds/carried_files.h"
#include "worker/errors/problem.h"

namespace spar {

struct Prepared : Build {
  const ListedEngine* listed = nullptr;
  std::string digest;  // As it was when prepared.
  std::string stamp;   // As in VouchRequest; empty if the batch's digest identifies the program.
};

std::string build_name(const v1::External& wanted);

// The engines that this worker may start: those of its operator's list, and no others. Safe to
// share between threads.
class Catalogue {
 public:
  Catalogue(EngineList list, Cache cache, FetchPart fetch = {})
      : list_(std::move(list)), cache_(std::move(cache)), fetch_(std::move(fetch)) {}

  // Finds, builds and benches an engine the first time that a run wants it, and again if its build
  // has left the cache. Throws Problem, and Abandoned once `stop` is set.
  std::shared_ptr<const Prepared> prepare(std::uint64_t run_key, const v1::External& wanted,
                                          const std::atomic<bool>& stop);

  // Its `build` is empty if there is none.
  [[nodiscard]] v1::RenewRequest::Building under_way() const;

 private:
  // Null if it is yet to be tried.
  std::shared_ptr<const Prepared> find(const std::string& key);
  void set_under_way(std::uint64_t run_key, const std::string& build);
  [[nodiscard]] Build build(const ListedEngine& listed, const v1::External& wanted,
                            const std::atomic<bool>& stop) const;
  [[nodiscard]] Prepared make(const v1::External& wanted, const std::atomic<bool>& stop) const;

  EngineList list_;
  Cache cache_;
  FetchPart fetch_;
  std::mutex building_;  // One build at a time, while those that are ready play on.
  mutable std::mutex mutex_;
  v1::RenewRequest::Building under_way_;
  std::map<std::string, std::shared_ptr<const Prepared>> prepared_;
  // Failures are kept for a second: other cores do not retry at once, but a resumed run does.
  std::map<std::string, std::pair<Problem, Instant>> failed_;
};

}  // namespace spar
