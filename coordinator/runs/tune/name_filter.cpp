#include "coordinator/runs/tune/name_filter.h"

#include <unordered_map>

#include <fnmatch.h>

#include "engine/base/names.h"
#include "engine/protocol/engine_option.h"

namespace spar {
namespace {

std::vector<bool> matches_of(const Node& node, const std::vector<Parameter>& parameters,
                             const std::vector<bool>& is_shown) {
  std::unordered_map<std::string, std::size_t> by_key;
  for (std::size_t i = 0; i < parameters.size(); ++i) by_key[option_key(parameters[i].name)] = i;
  std::vector<bool> matches(parameters.size());
  for (const Node& item : patterns_of(node)) {
    const std::string written = option_key(item.text());
    if (const auto same = by_key.find(written); same != by_key.end()) {
      matches[same->second] = true;
      continue;
    }
    // Names such as "Margin[3]" are common, so a bracket stands for itself.
    std::string pattern;
    for (const char c : written) pattern += c == '[' ? "[[]" : std::string(1, c);
    bool matches_any = false;
    for (const auto& [key, index] : by_key) {
      if (fnmatch(pattern.c_str(), key.c_str(), FNM_NOESCAPE) != 0) continue;
      matches[index] = matches[index] || is_shown[index];
      matches_any = true;
    }
    if (!matches_any) item.fail(unknown_name("parameter", item.text(), names_of(parameters)));
  }
  return matches;
}

}  // namespace

std::span<const Node> patterns_of(const Node& key) {
  return key.kind == Node::Kind::kScalar ? std::span(&key, 1) : key.items();
}

std::vector<bool> NameFilter::passes(const std::vector<Parameter>& parameters,
                                     const IsHidden& is_hidden) const {
  std::vector<bool> kept(parameters.size());
  for (std::size_t i = 0; i < kept.size(); ++i) kept[i] = !is_hidden || !is_hidden(parameters[i]);
  if (only) kept = matches_of(*only, parameters, kept);
  if (!except) return kept;
  const std::vector<bool> dropped = matches_of(*except, parameters, kept);
  for (std::size_t i = 0; i < kept.size(); ++i) kept[i] = kept[i] && !dropped[i];
  return kept;
}

void NameFilter::fail_as_nothing_is_left() const {
  throw InputError(except.value_or(only.value_or(Node())).where, "nothing is left to tune");
}

}  // namespace spar
