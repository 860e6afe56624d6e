#include "cli/arguments/command.h"

#include <cstdlib>

#include "engine/base/words.h"

namespace spar {

std::string Arguments::text(std::string_view name, std::string_view otherwise) const {
  return has(name) ? values_.at(name).back() : std::string(otherwise);
}

std::vector<std::string> Arguments::all(std::string_view name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>();
}

std::optional<int> Arguments::integer(std::string_view name, int min, int max) const {
  if (!has(name)) return std::nullopt;
  return static_cast<int>(parse_integer(name, text(name), min, max));
}

std::optional<double> Arguments::real(std::string_view name, double min, double max) const {
  if (!has(name)) return std::nullopt;
  return parse_real(name, text(name), min, max);
}

std::vector<Option> joined(std::initializer_list<std::vector<Option>> groups) {
  std::vector<Option> all;
  for (const std::vector<Option>& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

std::string environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): set before any thread.
  return value != nullptr ? value : "";
}

}  // namespace spar
