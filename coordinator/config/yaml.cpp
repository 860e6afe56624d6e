#include "coordinator/config/yaml.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <utility>

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include "coordinator/config/yaml_quotes.h"
#include "engine/base/text_file.h"

namespace spar {
namespace {

struct Origin {
  std::string source;
  std::filesystem::path folder;
  bool has_lines = false;

  [[nodiscard]] Location at(const YAML::Mark& mark) const {
    return {.source = source, .line = has_lines ? mark.line + 1 : 0};
  }
};

[[noreturn]] void refuse_quote(std::string_view text, std::size_t open, const Origin& origin) {
  YAML::Mark mark;
  mark.line = static_cast<int>(std::ranges::count(text.substr(0, open), '\n'));
  throw InputError(origin.at(mark),
                   fmt::format("the quote that begins {} is not closed on its line",
                               quote(text.substr(open, text.find('\n', open) - open))));
}

// Expands the merge key `<<` into the entries of its map, or list of maps. The map's own keys have
// priority, and then those that come first.
void merge_entries(Node& map, std::size_t place) {
  const Node merged = std::move(map.children[place]);
  const auto next = map.children.erase(map.children.begin() + static_cast<std::ptrdiff_t>(place));
  std::set<std::string> keys;
  for (const Node& entry : map.children) keys.insert(entry.key);
  std::vector<Node> added;
  for (const Node& from :
       merged.kind == Node::Kind::kList ? merged.items() : std::span(&merged, 1)) {
    if (from.kind != Node::Kind::kMap)
      merged.fail("<< merges a map or a list of maps, as in <<: *name");
    for (const Node& entry : from.children) {
      if (keys.insert(entry.key).second) added.push_back(entry);
    }
  }
  map.children.insert(next, added.begin(), added.end());
}

// Builds from the parser's events rather than from YAML::Node, so that the limits apply while
// reading, and repeated keys are still there to be seen.
class TreeBuilder final : public YAML::EventHandler {
 public:
  TreeBuilder(std::string_view text, Origin origin, std::string_view what)
      : text_(text),
        origin_(std::move(origin)),
        root_{.key = std::string(what), .where = {origin_.source}} {}

  Node take_root() { return std::move(root_); }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    finish(begin(Node::Kind::kNull, mark), anchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    const bool is_plain = tag == "?";
    if (const auto open = is_plain ? std::nullopt : unclosed_quote_at(text_, mark.pos))
      refuse_quote(text_, *open, origin_);
    if (is_plain && value == "<<" && awaits_key())
      open_.back().merge_place = open_.back().node.children.size();
    Node node = begin(Node::Kind::kScalar, mark);
    node.scalar = value;
    finish(std::move(node), anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto target = anchors_.find(anchor);
    if (target == anchors_.end()) throw InputError(origin_.at(mark), "an alias contains itself");
    for (const Node& child : target->second.children) charge_all(child, open_.size() + 1);
    Node node = target->second;
    node.key = begin(node.kind, mark).key;
    finish(std::move(node), YAML::NullAnchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({.node = begin(Node::Kind::kList, mark), .anchor = anchor});
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({.node = begin(Node::Kind::kMap, mark), .anchor = anchor});
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    Node node;
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::optional<Node> key;  // Read, and waiting for its value.
    std::map<std::string, std::int64_t> lines_of_keys;
    std::optional<std::size_t> merge_place;  // Of the entry `<<`.
  };

  [[nodiscard]] bool awaits_key() const {
    return !open_.empty() && open_.back().node.kind == Node::Kind::kMap && !open_.back().key;
  }

  Node begin(Node::Kind kind, const YAML::Mark& mark) {
    latest_ = origin_.at(mark);
    Node node{.kind = kind, .key = root_.key, .where = latest_, .folder = origin_.folder};
    if (open_.empty()) return node;
    const Open& parent = open_.back();
    if (parent.key) {
      node.key = parent.key->scalar;
      node.where = parent.key->where;
    } else {
      node.key = parent.node.kind == Node::Kind::kMap ? "a key" : "an item";
    }
    if (parent.node.kind == Node::Kind::kList && parent.node.key.size() < 40) {
      node.key += " of " + parent.node.key;
    }
    check_depth(open_.size());
    return node;
  }

  void close() {
    Open closed = std::move(open_.back());
    open_.pop_back();
    if (closed.merge_place) merge_entries(closed.node, *closed.merge_place);
    finish(std::move(closed.node), closed.anchor);
  }

  void finish(Node node, YAML::anchor_t anchor) {
    charge(node);
    if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
    if (open_.empty()) {
      if (node.kind == Node::Kind::kNull) return;
      if (root_.kind != Node::Kind::kNull) node.fail("a second YAML document begins here");
      root_ = std::move(node);
      return;
    }
    Open& parent = open_.back();
    if (parent.node.kind == Node::Kind::kList || parent.key) {
      parent.node.children.push_back(std::move(node));
      parent.key.reset();
      return;
    }
    const auto [first, is_new] = parent.lines_of_keys.try_emplace(node.text(), node.where.line);
    if (!is_new) {
      node.fail(fmt::format("the key {} is repeated{}", quote(node.scalar),
                            origin_.has_lines ? fmt::format(" from line {}", first->second) : ""));
    }
    parent.key = std::move(node);
  }

  void check_depth(std::size_t depth) const {
    if (depth > kDeepestYaml) {
      throw InputError(latest_, fmt::format("values nest more than {} deep", kDeepestYaml));
    }
  }

  // Counts toward the size limits, which stop a "billion laughs" expansion of aliases.
  void charge(const Node& node) {
    bytes_ += node.scalar.size();
    if (++values_ > kMostYamlValues || bytes_ > kLargestYaml) {
      throw InputError(latest_, fmt::format("more than {} values or {} bytes, aliases included",
                                            kMostYamlValues, kLargestYaml));
    }
  }

  void charge_all(const Node& node, std::size_t depth) {
    check_depth(depth);
    bytes_ += node.key.size();
    charge(node);
    for (const Node& child : node.children) charge_all(child, depth + 1);
  }

  std::string_view text_;
  Origin origin_;
  Node root_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  Location latest_;
  int values_ = 0;
  std::size_t bytes_ = 0;
};

// Names the mistakes of copying and pasting that yaml-cpp misreads, or reports as something else.
void check_lines(const std::string& text, const Origin& origin) {
  std::istringstream lines(text);
  YAML::Mark mark;
  for (std::string line; std::getline(lines, line); ++mark.line) {
    const std::string_view code = std::string_view(line).substr(0, line.find('#'));
    const std::size_t start = code.find_first_not_of(" \t");
    if (start == std::string_view::npos) continue;
    if (code.find('\t') < start) {
      throw InputError(origin.at(mark), "YAML is indented with spaces, and this line has a tab");
    }
    if (code.find("\u00a0") != std::string_view::npos) {
      throw InputError(origin.at(mark), "this line has a non-breaking space; type a plain one");
    }
    if (code.starts_with("```")) throw InputError(origin.at(mark), "remove this Markdown fence");
  }
}

// yaml-cpp scans a whole line of open brackets before its first event, and keeps all in memory.
void check_brackets(const std::string& text, const Origin& origin) {
  if (std::ranges::count(text, '[') + std::ranges::count(text, '{') > kMostYamlValues)
    throw InputError({origin.source}, fmt::format("more than {} lists and maps", kMostYamlValues));
}

Node parse(const std::string& text, const Origin& origin, std::string_view what) {
  check_brackets(text, origin);
  check_lines(text, origin);
  TreeBuilder builder(text, origin, what);
  try {
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    // An unclosed quote makes the parser fail only some lines later.
    if (const auto open = unclosed_quote_before(text, error.mark.pos))
      refuse_quote(text, *open, origin);
    const bool is_at_brace = error.mark.pos > 0 && std::cmp_less(error.mark.pos, text.size()) &&
                             text.compare(error.mark.pos - 1, 2, "={") == 0;
    throw InputError(
        origin.at(error.mark),
        "invalid YAML: " + (is_at_brace ? "within [ ], a word with { } needs quotes" : error.msg));
  }
  return builder.take_root();
}

}  // namespace

Node load_yaml(const InputFile& file, std::string_view what) {
  return parse(read_text(file, kLargestYaml),
               {.source = file.path.string(),
                .folder = file.path.parent_path(),
                .has_lines = file.path != kCommandLine},
               what);
}

Node parse_yaml(const std::string& text, const std::string& source, std::string_view what) {
  return parse(text, {.source = source}, what);
}

}  // namespace spar
