#include "cli/arguments/store_options.h"

#include <fmt/core.h>

#include "coordinator/runs/openings/table.h"
#include "coordinator/runs/summary_json.h"
#include "coordinator/runs/summary_text.h"
#include "coordinator/store/store_files.h"
#include "coordinator/views/json_fields.h"

namespace spar {

std::string store_path(const Arguments& arguments) {
  std::string path = arguments.text(kStoreOption.name, "spar.db");
  if (path.empty()) throw InputError("--db needs a file name");
  return path;
}

std::vector<std::filesystem::path> files_in_use(const Arguments& arguments) {
  std::vector<std::filesystem::path> files = files_of_store(store_path(arguments));
  for (const char* flag : {"--engines", "--token-file", "--worker-token-file", "--tls-cert",
                           "--tls-key", "--tls-ca"}) {
    if (arguments.has(flag)) files.emplace_back(arguments.text(flag));
  }
  return files;
}

int top_of(const Arguments& arguments) {
  return arguments.integer(kTopOption.name, 0, 1'000'000).value_or(kUsualTop);
}

void print_status(const RunStatus& status, const Arguments& arguments) {
  if (arguments.has(kJsonOption.name)) {
    print_json(json_of(status));
  } else {
    fmt::print("{}", status_text(status, top_of(arguments)));
  }
}

void print_json(const Json& json) { fmt::print("{}\n", json_text(json)); }

}  // namespace spar
