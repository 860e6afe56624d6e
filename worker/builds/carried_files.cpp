#include "worker/builds/carried_files.h"

#include <fstream>

#include <fmt/core.h>

#include "engine/base/digest.h"
#include "engine/base/entropy.h"
#include "engine/base/program.h"
#include "worker/errors/problem.h"

namespace spar {
namespace {

namespace fs = std::filesystem;

bool holds(const fs::path& file, const std::string& digest) {
  return digest_of_input(file.string(), "") == digest;
}

// Workers may share a cache, so each writes a temporary file of its own.
void download(const fs::path& file, const std::string& digest, const FetchPart& fetch) {
  const fs::path draft =
      file.parent_path() / fmt::format(".{:x}{}", unpredictable(), file.extension().string());
  try {
    std::ofstream out(draft, std::ios::binary);
    std::string data;
    for (int part = 0; !(data = fetch(digest, part)).empty(); ++part) out << data;
    out.close();
    if (!out)
      throw std::runtime_error(fmt::format("cannot write in {}", file.parent_path().string()));
    if (!holds(draft, digest))
      throw std::runtime_error("it is not the file that the run began with");
    fs::rename(draft, file);
  } catch (...) {
    std::error_code ignored;
    fs::remove(draft, ignored);
    throw;
  }
}

}  // namespace

CarriedFile carried_file(const std::string& digest, const std::string& name, const Cache& cache,
                         const FetchPart& fetch, const std::atomic<bool>& stop) {
  if (!is_hash(digest) || !is_named_as_data(name))
    throw Problem(Problem::Scope::kWorker, quote(name) + " is no file that can be carried");
  const fs::path file =
      fs::absolute(cache.folder) / ".files" / (digest + fs::path(name).extension().string());
  try {
    Descriptor held = hold_entry(file, stop);
    if (!holds(file, digest)) {
      download(file, digest, fetch);
      cache.trim();
    }
    return {.path = file, .held = std::move(held)};
  } catch (const std::runtime_error& error) {
    throw Problem(Problem::Scope::kWorker,
                  fmt::format("cannot fetch {}: {}", quote(name), error.what()));
  }
}

}  // namespace spar
