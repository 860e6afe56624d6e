#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "coordinator/config/node.h"
#include "coordinator/model/parameter.h"

namespace spar {

// The keys `only` and `except`: each a name, a pattern, or a list of those.
struct NameFilter {
  using IsHidden = std::function<bool(const Parameter&)>;

  std::optional<Node> only;
  std::optional<Node> except;

  // Whether each of the parameters passes. One that `is_hidden` passes only if `only` names it in
  // full. Throws InputError for a name or pattern that matches none.
  [[nodiscard]] std::vector<bool> passes(const std::vector<Parameter>& parameters,
                                         const IsHidden& is_hidden = nullptr) const;
  [[noreturn]] void fail_as_nothing_is_left() const;
};

// The items of such a key.
std::span<const Node> patterns_of(const Node& key);

}  // namespace spar
