#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <string>

#include "worker/builds/cache.h"

namespace spar {

// Gives a part of the file with a digest, by number, and an empty one after the last.
using FetchPart = std::function<std::string(const std::string&, int)>;

struct CarriedFile {
  std::filesystem::path path;
  Descriptor held;
};

// A file of a run, in the cache, once it has been fetched if need be. Of its `name`, only the
// extension reaches the path. Throws Problem, and Abandoned.
CarriedFile carried_file(const std::string& digest, const std::string& name, const Cache& cache,
                         const FetchPart& fetch, const std::atomic<bool>& stop);

}  // namespace spar
