#include "engine/protocol/engine_option.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

#include <fmt/core.h>

#include "engine/base/input_error.h"
#include "engine/base/names.h"
#include "engine/base/words.h"

namespace spar {
namespace {

// How some engines write the empty string.
constexpr std::string_view kEmptyText = "<empty>";

// Takes words off `text` up to and including `end`, and returns those before it.
std::string take_until(std::string_view& text, std::string_view end) {
  std::string taken;
  for (auto word = take_word(text); !word.empty() && word != end; word = take_word(text))
    append_word(taken, word);
  return taken;
}

// The `type` that ends the name. A name may hold that word too, as in "Book type type combo".
std::size_t end_of_name(const std::vector<std::string_view>& words) {
  constexpr std::array<std::string_view, 5> kTypes = {"check", "spin", "combo", "button", "string"};
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    if (words[i] == "type" && std::ranges::count(kTypes, lower_case(words[i + 1])) > 0) return i;
  }
  return std::ranges::find(words, "type") - words.begin();
}

struct OptionField {
  std::string_view key;
  std::string value;
};

// A word is a key only where the type has a use for it: a combo may offer "max" or "default", and
// a string's default may be any words. Fractions are strings, and some come with a min and a max.
std::vector<OptionField> option_fields(std::string_view type,
                                       std::span<const std::string_view> words) {
  std::vector<OptionField> fields(1);
  bool has_default = false;
  for (const std::string_view word : words) {
    OptionField& last = fields.back();
    const bool in_text = type == "string" && last.key == "default";
    bool is_key = false;
    if (word == "default") is_key = !has_default && (last.key != "var" || !last.value.empty());
    if (word == "var") is_key = type != "string";
    if (word == "min" || word == "max")
      is_key = type != "combo" && (!in_text || plain_number(last.value));
    if (is_key) {
      has_default |= word == "default";
      fields.push_back({.key = word});
    } else {
      append_word(last.value, word);
    }
  }
  return fields;
}

std::string checked_value(const EngineOption& option, std::string_view value) {
  using Limits = std::numeric_limits<std::int64_t>;
  if (!is_plain_text(value))
    throw InputError(fmt::format("the value of {} must be text on one line", option.name));
  if (option.type == "spin") {
    return std::to_string(parse_integer(option.name, value, option.min.value_or(Limits::min()),
                                        option.max.value_or(Limits::max())));
  }
  if (option.takes_text()) {
    // An engine that does not itself write <empty> would take it for a file's name.
    if (!value.empty() && value != kEmptyText) return std::string(value);
    return option.usual == kEmptyText ? option.usual : "";
  }
  std::vector<std::string_view> choices(option.choices.begin(), option.choices.end());
  if (option.type == "check") {
    if (const auto truth = truth_of(value)) return *truth ? "true" : "false";
    choices = {"true", "false"};
  }
  for (const std::string_view choice : choices) {
    if (option_key(choice) == option_key(value)) return std::string(choice);
  }
  throw InputError(unknown_name(option.name + " value", value, choices));
}

}  // namespace

std::optional<EngineOption> EngineOption::read(std::string_view words) {
  if (take_word(words) != "name") return std::nullopt;
  const std::vector<std::string_view> rest = split_words(words);
  const std::size_t end = end_of_name(rest);
  if (end == 0 || end + 1 >= rest.size()) return std::nullopt;
  EngineOption option{.type = lower_case(rest[end + 1])};
  for (const std::string_view word : std::span(rest).first(end)) append_word(option.name, word);
  if (!is_plain_text(option.name)) return std::nullopt;
  for (auto& [key, value] : option_fields(option.type, std::span(rest).subspan(end + 2))) {
    if (key == "min") option.min = plain_integer(option.min_text = value);
    if (key == "max") option.max = plain_integer(option.max_text = value);
    if (key == "default") option.usual = value;
    if (key == "var") option.choices.push_back(std::move(value));
  }
  return option;
}

bool EngineOption::takes_text() const {
  return type != "spin" && type != "check" && type != "button" && choices.empty();
}

bool EngineOption::is_numeric() const {
  return (type == "spin" || takes_text()) && plain_number(usual);
}

std::string EngineOption::declaration() const {
  std::string text = fmt::format("name {} type {} default {}", name, type, usual);
  if (plain_number(min_text)) text += " min " + min_text;
  if (plain_number(max_text)) text += " max " + max_text;
  return text;
}

std::string EngineOption::rounded(std::string_view value) const {
  const auto number = type == "spin" ? plain_number(value) : std::nullopt;
  if (!number || *number == std::round(*number)) return std::string(value);
  return std::to_string(std::llround(*number));
}

std::string EngineOption::command(std::string_view value) const {
  if (type != "button")
    return fmt::format("setoption name {} value {}", name, checked_value(*this, value));
  if (!value.empty()) throw InputError(fmt::format("{} is a button, and takes no value", name));
  return "setoption name " + name;
}

OptionValue OptionValue::read(std::string_view words) {
  if (take_word(words) != "name") throw InputError("write setoption name NAME value VALUE");
  std::string name = take_until(words, "value");
  return {.name = std::move(name), .value = std::string(trim(words))};
}

std::string option_key(std::string_view name) { return lower_case(take_until(name, "")); }

void DeclaredOptions::add(EngineOption option) {
  indices_.try_emplace(option_key(option.name), options_.size());
  options_.push_back(std::move(option));
}

bool DeclaredOptions::contains(std::string_view name) const {
  return indices_.contains(option_key(name));
}

std::size_t DeclaredOptions::index_of(std::string_view name) const {
  if (const auto found = indices_.find(option_key(name)); found != indices_.end())
    return found->second;
  if (options_.empty())
    throw InputError(fmt::format("unknown option {}; the engine has none", quote(name)));
  throw InputError(unknown_name("option", name, names_of(options_)));
}

}  // namespace spar
