#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "engine/base/listed_engine.h"
#include "worker/builds/cache.h"
#include "worker/builds/repository.h"

namespace spar {

// An engine that is ready to start.
struct Build {
  Program program;
  std::optional<std::int64_t> bench;
  // Of a repository's engine.
  CommitFacts commit;
  std::filesystem::path entry;  // In the cache.
};

struct BuildOrder {
  std::string commit;
  std::string network;  // A digest, or empty for none.
  // Copies that file to the given path.
  std::function<void(const std::filesystem::path&)> place_network;
};

// Returns the build of a commit of a listed repository from the cache, and if it is not there,
// fetches, builds and benches it. Each kind of processor and C library has its own builds. Throws
// DetailedError, and Abandoned once `stop` is set.
Build build_commit(const ListedEngine& engine, const BuildOrder& order, const Cache& cache,
                   const std::atomic<bool>& stop);

}  // namespace spar
