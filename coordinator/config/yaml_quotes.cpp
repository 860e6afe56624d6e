#include "coordinator/config/yaml_quotes.h"

#include <algorithm>
#include <any>

#include "engine/base/words.h"

namespace spar {
namespace {

bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

// Returns yaml.size() if the quote is never closed.
std::size_t closing_quote(std::string_view yaml, std::size_t open) {
  const char mark = yaml[open];
  for (std::size_t i = open + 1; i < yaml.size(); ++i) {
    if (mark == '"' ? yaml[i] == '\\' : yaml.substr(i, 2) == "''") {
      ++i;
    } else if (yaml[i] == mark) {
      return i;
    }
  }
  return yaml.size();
}

// A key, an item of a list, or a comment.
bool looks_like_yaml(std::string_view line) {
  line = trim_start(line);
  return line.starts_with("- ") || line.starts_with('#') || line.ends_with(':') ||
         line.find(": ") != std::string_view::npos;
}

bool runs_on(std::string_view yaml, std::size_t open, std::size_t close) {
  if (close == yaml.size()) return true;
  const auto lines = split(yaml.substr(open, close - open), '\n');
  if (lines.size() == 1) return false;
  const bool opens_another = close + 1 < yaml.size() && !is_one_of(yaml[close + 1], " \t\n,:]}");
  return opens_another || std::any_of(lines.begin() + 1, lines.end(), looks_like_yaml);
}

}  // namespace

std::optional<std::size_t> unclosed_quote_at(std::string_view yaml, std::size_t start) {
  std::string_view rest = yaml.substr(std::min(start, yaml.size()));
  while (rest.starts_with('&') || rest.starts_with('!')) {  // An anchor or a tag.
    take_word(rest);
    rest = trim_start(rest);
  }
  if (rest.empty() || !is_one_of(rest[0], "\"'")) return std::nullopt;
  const std::size_t open = yaml.size() - rest.size();
  return runs_on(yaml, open, closing_quote(yaml, open)) ? std::optional(open) : std::nullopt;
}

std::optional<std::size_t> unclosed_quote_before(std::string_view yaml, std::size_t end) {
  char previous = '\n';  // That was not a space.
  for (std::size_t i = 0; i < yaml.size() && i <= end; ++i) {
    const char c = yaml[i];
    if (c == '#' && (i == 0 || is_space(yaml[i - 1]))) {
      i = std::min(yaml.find('\n', i), yaml.size()) - 1;
    } else if (is_one_of(c, "\"'") && is_one_of(previous, "\n:-,[{")) {
      const std::size_t close = closing_quote(yaml, i);
      if (runs_on(yaml, i, close)) return i;
      i = close;
    }
    if (c != ' ') previous = c;
  }
  return std::nullopt;
}

}  // namespace spar
