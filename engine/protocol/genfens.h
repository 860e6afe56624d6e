// OpenBench's command by which an engine makes openings, and the lines of its answer.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace spar {

// A submitted config may give them, so they must not spell a path or a second command. Throws
// InputError.
void check_genfens_words(std::string_view words);

// One argument for the engine's command line. Throws as above.
std::string genfens_command(std::uint32_t count, std::uint32_t seed, std::string_view words);

// Nothing for any other line.
std::optional<std::string_view> read_genfens_line(std::string_view line);

}  // namespace spar
