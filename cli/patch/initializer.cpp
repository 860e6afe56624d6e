#include "cli/patch/initializer.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "engine/base/words.h"

namespace spar {
namespace {

bool opens_list(const Token& token) { return token.is("{") || token.is("(") || token.is("["); }
bool closes_list(const Token& token) { return token.is("}") || token.is(")") || token.is("]"); }

// The f of 0.5f, or the _i32 of 5_i32.
std::string_view suffix_of(std::string_view number) {
  const std::size_t letter = number.find_first_not_of("+- 0123456789_'.eE");
  if (letter == std::string_view::npos) return "";
  return number.substr(letter > 0 && number[letter - 1] == '_' ? letter - 1 : letter);
}

// What may follow a value, in a list or at the end of a statement, with or without a semicolon.
bool ends_value(const Token& last, std::span<const Token> rest) {
  if (rest.empty() || rest[0].is(",") || rest[0].is(";") || closes_list(rest[0])) return true;
  const std::string_view gap(last.text.begin(), rest[0].text.begin());
  return gap.find('\n') != std::string_view::npos &&
         (rest[0].kind != Token::Kind::kMark || rest[0].is("#"));
}

void skip_expression(std::span<const Token>& tokens) {
  for (int depth = 0; !tokens.empty(); tokens = tokens.subspan(1)) {
    if (tokens[0].is(";") || (depth == 0 && (tokens[0].is(",") || closes_list(tokens[0])))) return;
    depth += static_cast<int>(opens_list(tokens[0])) - static_cast<int>(closes_list(tokens[0]));
  }
}

// The `.mg =` or `mg:` of a pair's first item, and the same with `eg` of its second.
void skip_phase_label(std::span<const Token>& tokens, std::size_t item) {
  const std::size_t name = !tokens.empty() && tokens[0].is(".") ? 1 : 0;
  if (item < 2 && name + 1 < tokens.size() && tokens[name].text == (item == 0 ? "mg" : "eg") &&
      (tokens[name + 1].is("=") || tokens[name + 1].is(":")))
    tokens = tokens.subspan(name + 2);
}

Initializer take_list(std::span<const Token>& tokens, int depth) {
  Initializer list;
  do {  // NOLINT(*-do-while)
    tokens = tokens.subspan(1);
    skip_phase_label(tokens, list.items.size());
    if (!tokens.empty() && !closes_list(tokens[0]))
      list.items.push_back(take_initializer(tokens, depth + 1));
  } while (!tokens.empty() && tokens[0].is(","));
  if (tokens.empty() || !closes_list(tokens[0])) return {};
  return list;
}

}  // namespace

std::optional<Literal> Literal::read(std::string_view text) {
  const std::string_view suffix = suffix_of(text);
  std::string digits(text.substr(0, text.size() - suffix.size()));
  std::erase_if(digits, [](char c) { return c == '_' || c == '\'' || c == ' '; });
  const auto value = plain_number(digits);
  if (!value || suffix.find_first_of("xXbBoO") != std::string_view::npos) return std::nullopt;
  return Literal{.text = text, .value = *value};
}

std::string Literal::rewritten(double other) const {
  const bool has_point = text.find('.') != std::string_view::npos;
  return fmt::format("{}{}{}", other + 0.0, has_point && other == std::floor(other) ? ".0" : "",
                     suffix_of(text));
}

std::optional<Literal> Initializer::at(std::span<const std::size_t> indices) const {
  if (items.empty()) return indices.empty() ? number : std::nullopt;
  if (!indices.empty() && indices[0] < items.size()) {
    if (auto found = items[indices[0]].at(indices.subspan(1))) return found;
  }
  if (items.size() == 1) return items[0].at(indices);
  const std::size_t width = items[0].items.size();
  const auto is_row = [&](const Initializer& item) { return item.items.size() == width; };
  if (indices.empty() || width <= 2 || indices[0] >= width * items.size() ||
      !std::ranges::all_of(items, is_row))
    return std::nullopt;
  return items[indices[0] / width].items[indices[0] % width].at(indices.subspan(1));
}

Initializer take_initializer(std::span<const Token>& tokens, int depth) {
  constexpr int kDeepest = 8;
  const auto is_part_of_name = [](const Token& token) {
    return token.kind == Token::Kind::kName || token.is("::") || token.is("!") || token.is("&") ||
           token.is(".");
  };
  const std::size_t sign = !tokens.empty() && (tokens[0].is("-") || tokens[0].is("+")) ? 1 : 0;
  const auto list = std::ranges::find_if_not(tokens, is_part_of_name);
  const bool is_subscript = list != tokens.begin() && list != tokens.end() && list->is("[") &&
                            std::prev(list)->kind == Token::Kind::kName;
  Initializer value;
  if (sign < tokens.size() && tokens[sign].kind == Token::Kind::kNumber) {
    value.number = Literal::read({tokens[0].text.begin(), tokens[sign].text.end()});
    tokens = tokens.subspan(sign);
  } else if (list != tokens.end() && opens_list(*list) && depth < kDeepest && !is_subscript) {
    tokens = {list, tokens.end()};
    value = take_list(tokens, depth);
  }
  if (value.number || !value.items.empty()) {
    const Token& last = tokens[0];
    tokens = tokens.subspan(1);
    if (ends_value(last, tokens)) return value;
  }
  skip_expression(tokens);
  return {};
}

}  // namespace spar
