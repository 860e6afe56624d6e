#include "engine/protocol/setoption.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include <fmt/core.h>

#include "engine/base/words.h"

namespace spar {
namespace {

bool is_threads(const OptionValue& value) { return option_key(value.name) == "threads"; }

bool is_slow_to_set(const EngineOption& option, const OptionValue& value) {
  if (is_threads(value) || option_key(value.name) == "hash") return true;
  return option.takes_text() && !plain_number(value.value);
}

// Some engines apply their numeric options only when the last one that they declare is set. Returns
// that option with its default, unless `values` sets it or it is a standard one, such as Hash.
std::optional<OptionValue> missing_last_number(const DeclaredOptions& declared,
                                               const OptionValues& values) {
  const auto backwards = std::views::reverse(declared.all());
  const auto last = std::ranges::find_if(backwards, &EngineOption::is_numeric);
  if (last == backwards.end()) return std::nullopt;
  OptionValue usual{.name = last->name, .value = last->usual};
  const std::string key = option_key(last->name);
  if (is_slow_to_set(*last, usual) || key.starts_with("uci_") || key.starts_with("syzygy") ||
      std::ranges::any_of(values,
                          [&](const OptionValue& value) { return option_key(value.name) == key; }))
    return std::nullopt;
  return usual;
}

}  // namespace

OptionValues with_default_threads(const DeclaredOptions& declared, OptionValues values) {
  if (!declared.contains("Threads") || std::ranges::any_of(values, is_threads)) return values;
  const EngineOption& threads = declared.at("Threads");
  if (threads.type == "spin" || threads.takes_text() ||
      std::ranges::count(threads.choices, "1") > 0) {
    const std::int64_t fewest = std::max<std::int64_t>(threads.min.value_or(1), 1);
    if (fewest <= threads.max.value_or(fewest))
      values.insert(values.begin(), {.name = threads.name, .value = std::to_string(fewest)});
  }
  return values;
}

std::vector<std::string> setoption_commands(const DeclaredOptions& declared,
                                            const OptionValues& before,
                                            const OptionValues& values) {
  struct Command {
    int buttons = 0;       // So far, itself included.
    std::size_t rank = 0;  // For a number, its place in the engine's order, from 1.
    std::string text;
  };
  if (values == before) return {};
  std::vector<Command> commands;
  int buttons = 0;
  std::optional<int> last_number_buttons;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const OptionValue& value = values[i];
    const std::size_t index = declared.index_of(value.name);
    const EngineOption& option = declared.all()[index];
    const bool is_slow = is_slow_to_set(option, value);
    if (is_slow && buttons == 0 && i < before.size() && before[i] == value) continue;
    if (option.type == "button") ++buttons;
    const bool is_number = !is_slow && (option.type == "spin" || option.takes_text());
    if (is_number) last_number_buttons = buttons;
    commands.push_back({.buttons = buttons,
                        .rank = is_number ? index + 1 : 0,
                        .text = option.command(value.value)});
  }
  if (const auto last =
          last_number_buttons ? missing_last_number(declared, values) : std::nullopt) {
    commands.push_back(
        {.buttons = last_number_buttons.value_or(0),
         .rank = declared.all().size() + 1,
         .text = fmt::format("setoption name {} value {}", last->name, last->value)});
  }
  std::ranges::stable_sort(commands, {}, [](const Command& command) {
    return std::pair(command.buttons, command.rank);
  });
  std::vector<std::string> lines(commands.size());
  std::ranges::transform(commands, lines.begin(), &Command::text);
  return lines;
}

}  // namespace spar
