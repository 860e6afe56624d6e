#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/commands/commands.h"
#include "cli/output/output_file.h"
#include "cli/runs/run_source.h"
#include "coordinator/store/store_files.h"
#include "coordinator/views/json.h"
#include "engine/base/input_file.h"

namespace spar {
namespace {

void back_up(const Arguments& arguments) {
  const std::string file = arguments.text("FILE");
  if (file == "-" || is_named_as_compressed(file))
    throw InputError({file}, "a backup is a store, which must be a plain file");
  check_writable(file);
  // SQLite would mistake a leftover write-ahead log for the backup's own.
  for (const std::filesystem::path& part : files_of_store(file)) {
    if (exists(part) || belongs_to_a_store(part))
      throw InputError({part.string()}, "a backup replaces no file; give a new name");
  }
  run_source(arguments)->back_up(file);
  const std::uintmax_t bytes = std::filesystem::file_size(file);
  if (arguments.has(kJsonOption.name)) {
    fmt::print("{}\n", Json{{"output", printable(file)}, {"bytes", bytes}}.dump());
  } else {
    fmt::print("Copied the store to {} ({:.1f} MB)\n", printable(file),
               static_cast<double>(bytes) / 1e6);
  }
}

}  // namespace

Command backup_command() {
  return {
      .name = "backup",
      .summary = "Copy a store to a new file, also while it is in use",
      .example = "spar backup monday.db",
      .options = joined({{{.name = "FILE", .help = "the new file", .required = true}, kJsonOption},
                         run_source_options()}),
      .run = back_up};
}

}  // namespace spar
