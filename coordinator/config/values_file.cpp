#include "coordinator/config/values_file.h"

#include <algorithm>
#include <optional>
#include <set>

#include <fmt/core.h>

#include "coordinator/config/yaml.h"
#include "coordinator/views/csv.h"
#include "engine/base/cells.h"
#include "engine/base/words.h"
#include "engine/records/formats.h"

namespace spar {

namespace {

struct Columns {
  std::size_t name = 0;
  std::size_t value = 1;
  std::size_t count = 2;
};

// A header may put the two columns in any order, among others.
std::optional<Columns> columns_named_by(const std::vector<std::string>& cells) {
  const auto place = [&](std::string_view title) -> std::size_t {
    return std::ranges::find(cells, title, lower_case) - cells.begin();
  };
  const Columns columns{.name = place("name"), .value = place("value"), .count = cells.size()};
  if (std::max(columns.name, columns.value) == cells.size()) return std::nullopt;
  return columns;
}

}  // namespace

bool holds_value_lines(const std::filesystem::path& file) {
  return lower_case(file.extension().string()) == ".csv";
}

Node load_values(const InputFile& file, std::string_view what) {
  if (!holds_value_lines(is_named_as_compressed(file.path) ? file.path.stem() : file.path)) {
    Node map = load_yaml(file, what);
    if (map.kind == Node::Kind::kScalar && map.scalar.find(',') != std::string::npos)
      map.fail("this is no YAML map; a file of `name, value` lines must be named .csv");
    return map;
  }
  TextFile lines(file);
  lines.allow(kLargestYaml, what);
  Node map{.kind = Node::Kind::kMap, .key = std::string(what), .where = {file.path.string()}};
  std::set<std::string> names;
  Columns columns;
  while (auto line = next_filled_line(lines)) {
    complete_row(lines, *line);
    const std::vector<std::string> cells = csv_cells(*line);
    if (cells.empty()) continue;
    if (const auto header = names.empty() ? columns_named_by(cells) : std::nullopt) {
      columns = *header;
      continue;
    }
    if (cells.size() <= std::max(columns.name, columns.value) || cells.size() > columns.count ||
        cells[columns.name].empty())
      throw InputError(lines.where(), "expected name, value, not " + quote(trim(*line)));
    const std::string& name = cells[columns.name];
    if (!names.insert(name).second)
      throw InputError(lines.where(), fmt::format("{} is repeated", quote(name)));
    map.children.push_back({.kind = Node::Kind::kScalar,
                            .key = name,
                            .scalar = cells[columns.value],
                            .where = lines.where(),
                            .folder = file.path.parent_path()});
  }
  return map;
}

}  // namespace spar
