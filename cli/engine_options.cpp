#include "cli/engine_options.h"

#include <cstdlib>

#include <fmt/core.h>

#include "coordinator/config/engines_file.h"
#include "engine/input/words.h"

namespace spar {

EngineList listed_engines(const Arguments& arguments) {
  return arguments.has(kEnginesOption.name) ? load_engines(arguments.text(kEnginesOption.name))
                                            : EngineList();
}

OptionValues given_options(const Arguments& arguments) {
  OptionValues options;
  for (const std::string& text : arguments.all(kEngineOptionOption.name)) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || !is_plain_text(text))
      throw InputError({"--option"}, quote(text) + " is not NAME=VALUE");
    const std::size_t before = options.size();
    set_option(options, {.name = text.substr(0, equals), .value = text.substr(equals + 1)});
    if (options.size() == before)
      throw InputError({"--option"}, quote(text.substr(0, equals)) + " is given twice");
  }
  return options;
}

// NOLINTBEGIN(concurrency-mt-unsafe): the environment is written once, before any thread starts.
std::filesystem::path build_cache() {
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && *cache == '/')
    return std::filesystem::path(cache) / "spar/engines";
  const char* home = std::getenv("HOME");
  return std::filesystem::path(home != nullptr ? home : "") / ".cache/spar/engines";
}
// NOLINTEND(concurrency-mt-unsafe)

}  // namespace spar
