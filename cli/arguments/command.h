// A subcommand as plain data. Only main.cpp knows CLI11, which is slow to compile.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spar {

using Choices = std::vector<std::string_view>;

struct Option {
  std::string_view name;   // "--flag", or in capitals for a positional argument.
  std::string_view value;  // What --help calls its value; empty for a switch or a positional.
                           // One that ends in "..." takes several words.
  std::string_view help;
  bool required = false;
  bool repeats = false;
  Choices (*choices)() = nullptr;  // For shell completion, which otherwise offers files.

  [[nodiscard]] bool is_flag() const { return name.starts_with('-'); }
};

template <const auto& kNames>
Choices choices_of() {
  return {kNames.begin(), kNames.end()};
}

inline constexpr Option kJsonOption{.name = "--json", .help = "print JSON instead of text"};

// What the user gave, by option name. The readers of numbers throw InputError.
class Arguments {
 public:
  using Values = std::map<std::string_view, std::vector<std::string>>;

  explicit Arguments(Values values) : values_(std::move(values)) {}

  [[nodiscard]] bool has(std::string_view name) const { return values_.contains(name); }
  [[nodiscard]] std::string text(std::string_view name, std::string_view otherwise = "") const;
  [[nodiscard]] std::vector<std::string> all(std::string_view name) const;
  [[nodiscard]] std::optional<int> integer(std::string_view name, int min, int max) const;
  [[nodiscard]] std::optional<double> real(std::string_view name, double min, double max) const;

 private:
  Values values_;
};

struct Command {
  std::string_view name;
  std::string_view summary;
  std::string_view example;
  std::vector<Option> options;
  void (*run)(const Arguments&) = nullptr;
  bool passes_on = false;  // If so, all("--") gives the words after "--".
};

std::vector<Option> joined(std::initializer_list<std::vector<Option>> groups);

// Empty if the variable is not set.
std::string environment(const char* name);

}  // namespace spar
