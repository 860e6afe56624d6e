#include "cli/arguments/engine_options.h"

#include <set>

#include "coordinator/config/engines_file.h"
#include "engine/base/words.h"
#include "worker/builds/repository.h"

namespace spar {

EngineList listed_engines(const Arguments& arguments) {
  return arguments.has(kEnginesOption.name) ? load_engines(arguments.text(kEnginesOption.name))
                                            : EngineList();
}

OptionValues given_options(const Arguments& arguments) {
  OptionValues options;
  std::set<std::string> keys;
  for (const std::string& text : arguments.all(kEngineOptionOption.name)) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || !is_plain_text(text))
      throw InputError({"--option"}, quote(text) + " is not NAME=VALUE");
    options.push_back({.name = text.substr(0, equals), .value = text.substr(equals + 1)});
    if (!keys.insert(option_key(options.back().name)).second)
      throw InputError({"--option"}, quote(text.substr(0, equals)) + " is given twice");
  }
  return options;
}

Cache build_cache(const Arguments& arguments) {
  std::filesystem::path home = environment("XDG_CACHE_HOME");
  if (!home.is_absolute()) home = std::filesystem::path(environment("HOME")) / ".cache";
  Cache cache{.folder = home / "spar/engines"};
  if (const auto gigabytes = arguments.real(kCacheSizeOption.name, 0, 1e6))
    cache.most_bytes = static_cast<std::uintmax_t>(*gigabytes * 1e9);
  return cache;
}

std::string commit_of(const ListedEngine& engine, const std::string& ref) {
  const std::atomic<bool> never = false;
  return located({engine.name + "@" + ref},
                 [&] { return find_commit(engine.repository, ref, never); });
}

}  // namespace spar
