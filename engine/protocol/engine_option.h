#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace spar {

// An option as an engine declares it.
struct EngineOption {
  std::string name;
  std::string type;  // check, spin, combo, button or string.
  std::string usual;
  std::optional<std::int64_t> min;
  std::optional<std::int64_t> max;
  // The same as they were written: a string option's may have fractions.
  std::string min_text;
  std::string max_text;
  std::vector<std::string> choices;

  // From the words after `option`. Nothing if they lack a name or a type.
  static std::optional<EngineOption> read(std::string_view words);

  // Whether it takes any text, as a string does, and a type that the protocols do not have.
  [[nodiscard]] bool takes_text() const;
  // A spin, or a string whose default is a number, which is how engines declare fractions.
  [[nodiscard]] bool is_numeric() const;
  // What read() takes, for a numeric option.
  [[nodiscard]] std::string declaration() const;

  // For a spin, a value with a fraction is rounded. Any other is returned as it is.
  [[nodiscard]] std::string rounded(std::string_view value) const;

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

// An engine's options, in the order in which it declares them.
class DeclaredOptions {
 public:
  // Of two with one name, the first is found.
  void add(EngineOption option);

  [[nodiscard]] std::span<const EngineOption> all() const { return options_; }
  [[nodiscard]] bool contains(std::string_view name) const;
  // These throw InputError for an unknown name.
  [[nodiscard]] std::size_t index_of(std::string_view name) const;
  [[nodiscard]] const EngineOption& at(std::string_view name) const {
    return options_[index_of(name)];
  }

 private:
  std::vector<EngineOption> options_;
  std::unordered_map<std::string, std::size_t> indices_;  // By option_key.
};

}  // namespace spar
