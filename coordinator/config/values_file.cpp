#include "coordinator/config/values_file.h"

#include <set>

#include <fmt/core.h>

#include "coordinator/config/yaml.h"
#include "coordinator/csv.h"
#include "engine/input/text_file.h"
#include "engine/input/words.h"
#include "engine/records/formats.h"

namespace spar {

bool holds_value_lines(const std::filesystem::path& file) {
  return lower_case(file.extension().string()) == ".csv";
}

Node load_values(const InputFile& file, std::string_view what) {
  if (!holds_value_lines(file.path.extension() == ".gz" ? file.path.stem() : file.path)) {
    Node map = load_yaml(file, what);
    if (map.kind == Node::Kind::kScalar && map.scalar.find(',') != std::string::npos)
      map.fail("this is no YAML map; a file of `name, value` lines must be named .csv");
    return map;
  }
  TextFile lines(file);
  lines.allow(kLargestYaml, what);
  Node map{.kind = Node::Kind::kMap, .key = std::string(what), .where = {file.path.string()}};
  std::set<std::string> names;
  while (const auto line = next_filled_line(lines)) {
    const std::vector<std::string> cells = csv_cells(*line);
    if (cells.empty()) continue;
    if (cells.size() != 2 || cells[0].empty())
      throw InputError(lines.where(), "expected name, value, not " + quote(trim(*line)));
    if (names.empty() && lower_case(cells[0]) == "name" && lower_case(cells[1]) == "value")
      continue;
    if (!names.insert(cells[0]).second)
      throw InputError(lines.where(), fmt::format("{} is repeated", quote(cells[0])));
    map.children.push_back({.kind = Node::Kind::kScalar,
                            .key = cells[0],
                            .scalar = cells[1],
                            .where = lines.where(),
                            .folder = file.path.parent_path()});
  }
  return map;
}

}  // namespace spar
