#include "cli/patch/unified_diff.h"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "engine/base/words.h"

namespace spar {
namespace {

constexpr std::size_t kContext = 3;

// git's quoting, where the path needs any.
std::string file_label(const std::string& path) {
  std::string escaped;
  for (const unsigned char c : path) {
    if (c < ' ' || c == '"' || c == '\\') {
      escaped += fmt::format("\\{:03o}", c);
    } else {
      escaped += static_cast<char>(c);
    }
  }
  if (escaped != path) return '"' + escaped + '"';
  return path.find(' ') == std::string::npos ? path : path + '\t';
}

}  // namespace

std::string unified_diff(const std::string& path, std::string_view before, std::string_view after) {
  const std::vector<std::string_view> old_lines = split(before, '\n');
  const std::vector<std::string_view> new_lines = split(after, '\n');
  const std::size_t size = old_lines.size() - (old_lines.back().empty() ? 1 : 0);
  std::vector<std::pair<std::size_t, std::size_t>> hunks;
  for (std::size_t i = 0; i < size; ++i) {
    if (old_lines[i] == new_lines.at(i)) continue;
    const std::size_t first = i - std::min(i, kContext);
    if (hunks.empty() || first > hunks.back().second) hunks.emplace_back(first, 0);
    hunks.back().second = std::min(i + 1 + kContext, size);
  }
  if (hunks.empty()) return "";

  const auto line = [&](char mark, const std::vector<std::string_view>& lines, std::size_t i) {
    return fmt::format("{}{}\n{}", mark, lines[i],
                       i + 1 == lines.size() ? "\\ No newline at end of file\n" : "");
  };
  std::string diff =
      fmt::format("--- {}\n+++ {}\n", file_label("a/" + path), file_label("b/" + path));
  for (const auto& [first, end] : hunks) {
    diff += fmt::format("@@ -{0},{1} +{0},{1} @@\n", first + 1, end - first);
    std::string added;  // It follows each run of removed lines.
    for (std::size_t i = first; i < end; ++i) {
      const bool is_same = old_lines[i] == new_lines[i];
      if (is_same) diff += std::exchange(added, "");
      diff += line(is_same ? ' ' : '-', old_lines, i);
      if (!is_same) added += line('+', new_lines, i);
    }
    diff += added;
  }
  return diff;
}

}  // namespace spar
