#include "cli/arguments/completion.h"

#include <algorithm>

#include <fmt/core.h>

namespace spar {
namespace {

// The flag or positional argument that the next word after these is a value of, if any.
const Option* awaiting_value(const Command& command, std::span<const std::string_view> words) {
  const Option* flag = nullptr;
  int positionals = 0;
  for (const std::string_view word : words) {
    if (flag != nullptr) {
      flag = nullptr;
    } else if (!word.starts_with('-')) {
      ++positionals;
    } else if (const auto named = std::ranges::find(command.options, word, &Option::name);
               named != command.options.end() && !named->value.empty()) {
      flag = &*named;
    }
  }
  if (flag != nullptr) return flag;
  const auto next = std::ranges::find_if(command.options, [&](const Option& option) {
    return !option.is_flag() && (positionals-- == 0 || option.repeats);
  });
  return next == command.options.end() ? nullptr : &*next;
}

struct Offer {
  std::string_view word;
  std::string_view description;
};

std::vector<Offer> first_words(std::span<const Command> commands, bool wants_flag) {
  if (wants_flag) return {{"--help"}, {"--version"}};
  std::vector<Offer> offers;
  for (const Command& command : commands) offers.push_back({command.name, command.summary});
  return offers;
}

std::vector<Offer> next_words(std::span<const Command> commands,
                              std::span<const std::string_view> words, bool wants_flag) {
  if (words.empty() || (words.size() == 1 && words[0] == "help"))
    return first_words(commands, wants_flag);
  const auto command = std::ranges::find(commands, words[0], &Command::name);
  if (command == commands.end() || std::ranges::count(words, "--") > 0) return {};

  std::vector<Offer> offers;
  const Option* awaiting = awaiting_value(*command, words.subspan(1));
  if (awaiting == nullptr || (wants_flag && !awaiting->is_flag())) {
    for (const Option& option : command->options) {
      if (option.is_flag()) offers.push_back({option.name, option.help});
    }
    offers.push_back({"--help"});
  } else if (awaiting->choices != nullptr) {
    for (const std::string_view choice : awaiting->choices()) offers.push_back({choice});
  }
  return offers;
}

}  // namespace

std::string completions(std::span<const Command> commands, std::vector<std::string_view> words) {
  std::string_view typed;
  if (!words.empty()) {
    typed = words.back();
    words.pop_back();
  }
  // The "--flag=" before a value.
  const std::string_view prefix =
      typed.substr(0, typed.starts_with("--") ? typed.find('=') + 1 : 0);
  if (!prefix.empty()) words.push_back(prefix.substr(0, prefix.size() - 1));
  typed.remove_prefix(prefix.size());

  std::string lines;
  for (const auto& [word, description] : next_words(commands, words, typed.starts_with('-'))) {
    if (word.starts_with(typed))
      lines +=
          fmt::format("{}{}{}{}\n", prefix, word, description.empty() ? "" : "\t", description);
  }
  return lines;
}

}  // namespace spar
