#include "cli/store_options.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/text/openings_text.h"
#include "cli/text/summary.h"
#include "engine/input/input_error.h"

namespace spar {

std::string store_path(const Arguments& arguments) {
  std::string path = arguments.text(kStoreOption.name, "spar.db");
  if (path.empty()) throw InputError("--db needs a file name");
  return path;
}

std::vector<std::filesystem::path> store_files(const Arguments& arguments) {
  const std::string store = store_path(arguments);
  return {store, store + "-wal", store + "-shm", store + "-journal"};
}

int top_of(const Arguments& arguments) {
  return arguments.integer(kTopOption.name, 0, 1'000'000).value_or(kUsualTop);
}

void print_summary(const Json& summary, const Arguments& arguments) {
  if (arguments.has(kJsonOption.name)) {
    // A path need not be UTF-8.
    fmt::print("{}\n", summary.dump(-1, ' ', false, Json::error_handler_t::replace));
  } else {
    fmt::print("{}", summary_text(summary, top_of(arguments)));
  }
}

}  // namespace spar
