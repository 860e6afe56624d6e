#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace spar {

using Row = std::vector<std::string>;

// Lines of aligned columns, indented by two. `alignment` has '<' or '>' for each column; its last
// character stands for any further ones.
std::string table(const std::vector<Row>& rows, std::string_view alignment);

// The first `columns` characters of UTF-8 text.
std::string cut_to_width(std::string_view text, int columns);

}  // namespace spar
