// A subcommand as plain data. Only main.cpp knows CLI11, which is slow to compile.
#pragma once

#include <cstdint>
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
  Choices (*choices)() = nullptr;  // For the shell to offer; without any, it offers files.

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
  bool passes_on = false;  // If so, the words after "--" are the values of that name.
};

std::vector<Option> joined(std::initializer_list<std::vector<Option>> groups);

// In the order of --help.
std::vector<Command> all_commands();

// Each is in the file of its name, in commands/.
Command bench_command();
Command check_engine_command();
Command dashboard_command();
Command delete_command();
Command engine_command();
Command export_command();
Command games_command();
Command init_command();
Command launch_command();
Command match_command();
Command openings_command();
Command perft_command();
Command play_command();
Command replay_command();
Command report_command();
Command serve_command();
Command stats_command();
Command status_command();
Command submit_command();
Command tune_command();
Command worker_command();
// These are in commands/steer.cpp.
Command pause_command();
Command resume_command();
Command stop_command();

}  // namespace spar
