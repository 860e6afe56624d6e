#include <yaml-cpp/yaml.h>

#include "coordinator/config/yaml.h"

namespace spar {
namespace {

// A short collection of single values stays on one line.
void lay_out(YAML::Node node) {
  constexpr std::size_t kMostOnLine = 6;
  bool is_flat = node.size() <= kMostOnLine;
  for (auto child : node) {
    const YAML::Node value = node.IsMap() ? child.second : child;
    if (!value.IsMap() && !value.IsSequence()) continue;
    is_flat = false;
    lay_out(value);
  }
  node.SetStyle(is_flat ? YAML::EmitterStyle::Flow : YAML::EmitterStyle::Block);
}

}  // namespace

std::string yaml_of_json(const std::string& json) {
  const YAML::Node root = YAML::Load(json);
  lay_out(root);
  return YAML::Dump(root) + "\n";
}

}  // namespace spar
