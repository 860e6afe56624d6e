#include "cli/patch/definitions.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "engine/base/words.h"

namespace spar {
namespace {

using TokenSpan = std::span<const Token>;

// As TUNE and add_option do, and as std::max does not.
bool declares_parameters(const Token& callee) {
  const std::string name = lower_case(callee.text);
  return std::ranges::any_of(
      std::array{"tun", "param", "opt", "spin", "spsa", "def"},
      [&](const char* part) { return name.find(part) != std::string::npos; });
}

// Of arguments such as (10, 0, 20), the first, if the next two are its range.
Initializer default_argument(TokenSpan tokens) {
  std::vector<Initializer> arguments{take_initializer(tokens)};
  while (arguments.size() < 3 && !tokens.empty() && tokens[0].is(",")) {
    tokens = tokens.subspan(1);
    arguments.push_back(take_initializer(tokens));
  }
  const auto number = [&](std::size_t i) {
    return i < arguments.size() ? arguments[i].number : std::nullopt;
  };
  const auto [value, min, max] = std::array{number(0), number(1), number(2)};
  const bool is_outside =
      value && min && max && (value->value < min->value || value->value > max->value);
  return is_outside ? Initializer() : arguments[0];
}

// Skips what may stand between a name and its `=`: the sizes of an array, or a type after a colon.
TokenSpan past_type(TokenSpan tokens) {
  constexpr std::size_t kLongestType = 40;
  const bool has_colon = !tokens.empty() && tokens[0].is(":");
  int depth = 0;
  for (std::size_t i = 0; i < std::min(tokens.size(), kLongestType); ++i) {
    const Token& token = tokens[i];
    const bool opens = token.is("[") || (has_colon && (token.is("(") || token.is("<")));
    const bool ends_type =
        token.is("=") || token.is(";") || token.is(",") || token.is("{") || token.is(")");
    if (depth == 0 && !opens && (!has_colon || ends_type))
      return has_colon && !token.is("=") ? tokens : tokens.subspan(i);
    depth +=
        static_cast<int>(opens) - static_cast<int>(token.is("]") || token.is(")") || token.is(">"));
  }
  return tokens;
}

Token token_back(TokenSpan before, std::size_t back) {
  return back <= before.size() ? before[before.size() - back] : Token();
}

// As in `{a: 1, b: 2}`, and not in `x ? a : 1` or `case a: 1`.
bool begins_field(TokenSpan before) {
  const Token last = token_back(before, 1);
  return last.kind == Token::Kind::kMark
             ? std::string_view("{,;}").find(last.text) != std::string_view::npos
             : last.text != "case";
}

Initializer value_of_name(TokenSpan before, TokenSpan after) {
  const auto previous = [&](std::size_t back) { return token_back(before, back); };
  if (previous(1).text == "define") return take_initializer(after);
  const TokenSpan rest = past_type(after);
  if (rest.empty()) return {};
  const bool is_declared =
      previous(1).kind == Token::Kind::kName || previous(1).is(">") || previous(1).is(",");
  // Name[2] = 5 sets one item, and gives the array no value.
  if (after[0].is("[") && !is_declared) return {};
  if (rest[0].is("=") || rest[0].is(":=") || (rest[0].is(":") && begins_field(before))) {
    TokenSpan value = rest.subspan(1);
    return take_initializer(value);
  }
  if (is_declared && (rest[0].is("{") || rest[0].is("(")) && previous(1).text != "return") {
    TokenSpan value = rest;
    return take_initializer(value);
  }
  // TUNE(Name, 10) and TUNE(int, Name, 10)
  const std::size_t open = previous(1).is(",") ? 3 : 1;
  const Token callee = previous(previous(open + 1).is("!") ? open + 2 : open + 1);
  if (rest[0].is(",") && previous(open).is("(") && declares_parameters(callee))
    return default_argument(rest.subspan(1));
  return {};
}

// Option("Name", 10, 0, 20), "Name": 10, and options["Name"] << Option(10, 0, 20).
Initializer value_of_string(TokenSpan before, TokenSpan after) {
  if (after.empty() || !(after[0].is(",") || after[0].is(":") || after[0].is("]"))) return {};
  if (after[0].is(":")) {
    after = after.subspan(1);
    return begins_field(before) ? take_initializer(after) : Initializer();
  }
  // Another call, such as clamp_to("Name", 10), has no range after its number.
  const Token caller = token_back(before, 2);
  const bool has_range =
      std::ranges::count_if(after.begin(), std::ranges::find(after, ")", &Token::text),
                            [](const Token& token) { return token.is(","); }) >= 3;
  if (token_back(before, 1).is("(") && caller.kind == Token::Kind::kName &&
      !declares_parameters(caller) && !has_range)
    return {};
  const TokenSpan near = after.first(std::min<std::size_t>(after.size(), 6));
  const auto callee = std::ranges::find(near, Token::Kind::kName, &Token::kind);
  const std::size_t open = callee - near.begin() + 1;
  const bool is_call = open < after.size() && callee != near.end() && after[open].is("(") &&
                       declares_parameters(*callee);
  return default_argument(after.subspan(is_call ? open + 1 : 1));
}

// The name and the default in the text of an `option` line.
std::optional<Definition> option_line_in(std::string_view text) {
  constexpr std::string_view kStart = "option name ";
  constexpr std::string_view kDefault = " default ";
  const std::size_t type = text.find(" type ");
  const std::size_t usual = text.find(kDefault, type);
  if (!text.starts_with(kStart) || usual == std::string_view::npos || type < kStart.size())
    return std::nullopt;
  const std::string_view name = text.substr(kStart.size(), type - kStart.size());
  const std::string_view rest = text.substr(usual + kDefault.size());
  return Definition{.key = key_of_name(name),
                    .value = {.number = Literal::read(rest.substr(0, rest.find_first_of(" \\")))},
                    .name = name,
                    .is_quoted = true,
                    .is_text = true};
}

}  // namespace

std::string key_of_name(std::string_view name) {
  if (name.size() > 2 && name[0] == 'k' && name[1] >= 'A' && name[1] <= 'Z') name.remove_prefix(1);
  std::string key = lower_case(name);
  std::erase_if(key, [](unsigned char c) { return std::isalnum(c) == 0; });
  return key;
}

std::vector<Definition> definitions_in(std::span<const Token> tokens,
                                       const std::function<bool(const std::string&)>& wanted) {
  std::vector<Definition> definitions;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool is_quoted = tokens[i].kind == Token::Kind::kString;
    if (!is_quoted && tokens[i].kind != Token::Kind::kName) continue;
    const auto line = is_quoted ? option_line_in(tokens[i].text) : std::nullopt;
    Definition found = line.value_or(Definition{
        .key = key_of_name(tokens[i].text), .name = tokens[i].text, .is_quoted = is_quoted});
    if (!wanted(found.key)) continue;
    if (!line) {
      const TokenSpan after = tokens.subspan(i + 1);
      found.value = (is_quoted ? value_of_string : value_of_name)(tokens.first(i), after);
    }
    if (found.value.number || !found.value.items.empty()) definitions.push_back(std::move(found));
  }
  return definitions;
}

}  // namespace spar
