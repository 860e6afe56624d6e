#include "coordinator/config/node.h"

#include <algorithm>
#include <system_error>

#include <fmt/core.h>

#include "coordinator/config/submission.h"
#include "engine/base/names.h"
#include "engine/base/words.h"

namespace spar {
namespace {

std::filesystem::path named_path(const Node& node) {
  if (!is_plain_text(node.text()) || node.text().empty())
    node.fail(quote(node.text()) + " is not a file name");
  return node.folder / node.text();
}

}  // namespace

void Node::fail(std::string_view cause) const { throw InputError(where, cause); }

const std::string& Node::text() const {
  if (kind == Kind::kNull) fail(fmt::format("{} has no value", key));
  if (kind != Kind::kScalar) fail(fmt::format("{} must be a single value", key));
  return scalar;
}

std::int64_t Node::integer(std::int64_t min, std::int64_t max) const {
  const std::string& number = text();
  return located(where, [&] { return parse_integer(key, number, min, max); });
}

double Node::real(double min, double max) const {
  const std::string& number = text();
  return located(where, [&] { return parse_real(key, number, min, max); });
}

std::filesystem::path Node::path() const {
  if (carried != nullptr) fail(fmt::format("a submitted run cannot have a {}", key));
  return named_path(*this);
}

InputFile Node::file(std::string_view hint) const {
  const std::filesystem::path named = named_path(*this);
  if (carried != nullptr) {
    if (const auto found = carried->find(named)) return *found;
  } else if (std::error_code ignored; exists(named, ignored)) {
    return named;
  }
  fail(fmt::format("there is no file '{}'{}{}", named.string(), hint.empty() ? "" : "; ", hint));
}

std::size_t Node::choice(std::span<const std::string_view> choices) const {
  const std::string& name = text();
  return located(where, [&] { return find_choice(key, name, choices); });
}

bool Node::truth() const { return choice(std::array<std::string_view, 2>{"true", "false"}) == 0; }

std::span<const Node> Node::items() const {
  if (kind != Kind::kList && kind != Kind::kNull) {
    fail(fmt::format("{} must be a list, as in [a, b]", key));
  }
  return children;
}

std::span<const Node> Node::entries() const {
  if (kind != Kind::kMap && kind != Kind::kNull) {
    fail(fmt::format("{} must be a map, as in {{name: value}}{}", key,
                     kind == Kind::kScalar ? ", not " + quote(scalar) : ""));
  }
  return children;
}

void Node::allow_only(const std::vector<std::string_view>& keys) const {
  for (const Node& entry : entries()) {
    if (entry.kind == Kind::kNull && entry.key.find(':') != std::string::npos) {
      entry.fail(fmt::format("{} needs a space after its colon", quote(entry.key)));
    }
    located(entry.where, [&] { find_name("key", entry.key, keys); });
  }
}

const Node* Node::find(std::string_view name) const {
  const std::span<const Node> all = entries();
  const auto found = std::ranges::find(all, name, &Node::key);
  return found == all.end() ? nullptr : &*found;
}

const Node& Node::at(std::string_view name) const {
  const Node* found = find(name);
  if (found == nullptr) fail(fmt::format("{} lacks the key '{}'", key, name));
  return *found;
}

void Node::carry(CarriedFiles* files) {
  carried = files;
  for (Node& child : children) child.carry(files);
}

}  // namespace spar
