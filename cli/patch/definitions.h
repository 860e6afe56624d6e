#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/patch/initializer.h"

namespace spar {

// A place in a source file that gives a name a value.
struct Definition {
  std::string key;
  Initializer value;
  std::string_view name;   // Within the source.
  bool is_quoted = false;  // It is an option's declaration, which may repeat a variable's value.
  bool is_text = false;    // It is only what the engine prints of that.
};

// Equal for "Futility Margin", FUTILITY_MARGIN and kFutilityMargin.
std::string key_of_name(std::string_view name);

// Those of the names whose keys are `wanted`:
//
//     int Name = 10;    Name: [S; 2] = [S(1, 2), S(3, 4)];    #define Name 10
//     TUNE(Name, 10, 0, 20)    Option("Name", 10, 0, 20)    "option name Name type spin default 10"
std::vector<Definition> definitions_in(std::span<const Token> tokens,
                                       const std::function<bool(const std::string&)>& wanted);

}  // namespace spar
