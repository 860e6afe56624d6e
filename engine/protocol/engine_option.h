#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace spar {

// An option as an engine declares it.
struct EngineOption {
  std::string name;
  std::string type;  // check, spin, combo, button or string.
  std::string usual;
  std::optional<std::int64_t> min;
  std::optional<std::int64_t> max;
  std::vector<std::string> choices;

  // From the words after `option`. Nothing if they lack a name or a type.
  static std::optional<EngineOption> read(std::string_view words);

  // The `setoption` command for `value`. Throws InputError if the option cannot take it.
  [[nodiscard]] std::string command(std::string_view value) const;
};

// A value for an option; empty for a button.
struct OptionValue {
  std::string name;
  std::string value;

  // From the words after `setoption`.
  static OptionValue read(std::string_view words);

  bool operator==(const OptionValue&) const = default;
};

using OptionValues = std::vector<OptionValue>;

// Equal for names that mean the same option: their case and spacing do not count.
std::string option_key(std::string_view name);

// Throws InputError.
const EngineOption& find_option(std::span<const EngineOption> options, std::string_view name);

// Replaces the value of that name, or adds it.
void set_option(OptionValues& values, OptionValue value);

}  // namespace spar
