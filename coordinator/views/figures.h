// Numbers as people read them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace spar {

// 12,345
std::string with_commas(std::int64_t number);

// "1 game", "12,345 games"
std::string counted(std::int64_t number, std::string_view noun);

// 0.4s, 42s, 3m05s, 2h10m
std::string time_text(double seconds);

}  // namespace spar
