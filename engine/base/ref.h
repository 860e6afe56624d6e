#pragma once

#include <compare>
#include <map>
#include <string>
#include <string_view>

namespace spar {

// A branch or tag of a listed engine's repository.
struct Ref {
  std::string engine;
  std::string name;

  [[nodiscard]] std::string text() const { return engine + "@" + name; }
  auto operator<=>(const Ref&) const = default;
};

// The full hashes that refs had when they were resolved.
using Commits = std::map<Ref, std::string>;

// What tells a build from all others: "ENGINE" or "ENGINE@COMMIT", then "+" and the start of its
// network's digest, if it has one.
inline std::string build_name(std::string_view engine, std::string_view commit,
                              std::string_view network) {
  std::string name(engine);
  if (!commit.empty()) name.append("@").append(commit);
  if (!network.empty()) name.append("+").append(network.substr(0, 12));
  return name;
}

}  // namespace spar
