#include "engine/protocol/engine_option.h"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "engine/input/input_error.h"
#include "engine/input/names.h"
#include "engine/input/words.h"

namespace spar {
namespace {

// Takes words off `text` up to and including one of `ends`, which it leaves in `end`.
std::string take_until(std::string_view& text, std::initializer_list<std::string_view> ends,
                       std::string_view& end) {
  std::string taken;
  for (end = take_word(text); !end.empty() && std::ranges::count(ends, end) == 0;
       end = take_word(text)) {
    append_word(taken, end);
  }
  return taken;
}

std::string checked_value(const EngineOption& option, std::string_view value) {
  using Limits = std::numeric_limits<std::int64_t>;
  if (!is_plain_text(value))
    throw InputError(fmt::format("the value of {} must be text on one line", option.name));
  if (option.type == "spin") {
    return std::to_string(parse_integer(option.name, value, option.min.value_or(Limits::min()),
                                        option.max.value_or(Limits::max())));
  }
  std::vector<std::string_view> choices(option.choices.begin(), option.choices.end());
  if (option.type == "check") choices = {"true", "false"};
  if (choices.empty()) return std::string(value.empty() ? "<empty>" : value);
  for (const std::string_view choice : choices) {
    if (option_key(choice) == option_key(value)) return std::string(choice);
  }
  throw InputError(unknown_name(option.name + " value", value, choices));
}

}  // namespace

std::optional<EngineOption> EngineOption::read(std::string_view words) {
  if (take_word(words) != "name") return std::nullopt;
  std::string_view key;
  EngineOption option{.name = take_until(words, {"type"}, key),
                      .type = lower_case(take_word(words))};
  if (option.name.empty() || option.type.empty() || !is_plain_text(option.name))
    return std::nullopt;
  for (key = take_word(words); !key.empty();) {
    const std::string_view field = key;
    std::string value = take_until(words, {"default", "min", "max", "var"}, key);
    if (field == "min") option.min = plain_integer(value);
    if (field == "max") option.max = plain_integer(value);
    if (field == "default") option.usual = value;
    if (field == "var") option.choices.push_back(std::move(value));
  }
  return option;
}

std::string EngineOption::command(std::string_view value) const {
  if (type != "button")
    return fmt::format("setoption name {} value {}", name, checked_value(*this, value));
  if (!value.empty()) throw InputError(fmt::format("{} is a button, and takes no value", name));
  return "setoption name " + name;
}

OptionValue OptionValue::read(std::string_view words) {
  if (take_word(words) != "name") throw InputError("write setoption name NAME value VALUE");
  std::string_view end;
  std::string name = take_until(words, {"value"}, end);
  return {.name = std::move(name), .value = std::string(trim(words))};
}

std::string option_key(std::string_view name) {
  std::string_view end;
  return lower_case(take_until(name, {}, end));
}

const EngineOption& find_option(std::span<const EngineOption> options, std::string_view name) {
  const std::string key = option_key(name);
  for (const EngineOption& option : options) {
    if (option_key(option.name) == key) return option;
  }
  if (options.empty())
    throw InputError(fmt::format("unknown option {}; the engine has none", quote(name)));
  throw InputError(unknown_name("option", name, names_of(options)));
}

void set_option(OptionValues& values, OptionValue value) {
  const std::string key = option_key(value.name);
  const auto same = std::ranges::find_if(
      values, [&](const OptionValue& old) { return option_key(old.name) == key; });
  (same == values.end() ? values.emplace_back() : *same) = std::move(value);
}

}  // namespace spar
