#include "engine/input/words.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <memory>
#include <optional>

#include <fmt/core.h>

#include "engine/input/input_error.h"

namespace spar {
namespace {

template <class Number>
std::optional<Number> to_number(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool before_digit = i + 1 < text.size() && is_digit(text[i + 1]);
    const bool plus_sign = text[i] == '+' && i == 0;
    const bool separator = text[i] == '_' && i > 0 && is_digit(text[i - 1]);
    if (!before_digit || !(plus_sign || separator)) plain += text[i];
  }
  Number value{};
  const char* end = std::to_address(plain.cend());
  const auto [stop, error] = std::from_chars(plain.c_str(), end, value);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return value;
}

std::optional<std::int64_t> to_whole_number(std::string_view text) {
  constexpr double kLargestExact = 0x1p53;
  if (const auto whole = to_number<std::int64_t>(text)) return whole;
  // 20.000 is twenty to some people and twenty thousand to others.
  const std::size_t point = text.find('.');
  if (point != std::string_view::npos && text.substr(point) == ".000") return std::nullopt;
  const auto real = to_number<double>(text);
  if (!real || std::abs(*real) > kLargestExact || *real != std::floor(*real)) return std::nullopt;
  return static_cast<std::int64_t>(*real);
}

}  // namespace

std::string_view trim_start(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  return text;
}

std::string_view trim(std::string_view text) {
  text = trim_start(text);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

bool is_plain_text(std::string_view text) {
  // The least code of each length; anything lower is an overlong form or a control character.
  constexpr std::array<char32_t, 5> kLeast = {' ', 0, 0xa0, 0x800, 0x10000};
  while (!text.empty()) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto ones = static_cast<std::size_t>(std::countl_one(lead));
    if (ones == 1 || ones >= kLeast.size() || ones > text.size()) return false;
    char32_t code = lead & (0x7fU >> ones);
    for (std::size_t i = 1; i < ones; ++i) {
      if ((text[i] & 0xc0) != 0x80) return false;
      code = (code << 6) | (text[i] & 0x3f);
    }
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    if (code < kLeast[ones] || code == 0x7f || code > 0x10ffff || surrogate) return false;
    text.remove_prefix(std::max<std::size_t>(ones, 1));
  }
  return true;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
    words.emplace_back(text.begin(), std::ranges::find_if(text, is_space));
  }
  return words;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    pieces.push_back(text.substr(0, end));
  }
  return pieces;
}

void append_word(std::string& words, std::string_view word) {
  if (!words.empty()) words += ' ';
  words += word;
}

std::string wrapped(std::string_view text) {
  constexpr std::size_t kLongestLine = 79;
  std::string lines;
  std::size_t line_start = 0;
  for (const std::string_view word : split_words(text)) {
    const bool fits = lines.size() - line_start + 1 + word.size() <= kLongestLine;
    if (!lines.empty()) lines += fits ? ' ' : '\n';
    if (!fits) line_start = lines.size();
    lines += word;
  }
  return lines + '\n';
}

std::int64_t parse_integer(std::string_view what, std::string_view text, std::int64_t min,
                           std::int64_t max) {
  const auto value = to_whole_number(text);
  if (!value || *value < min || *value > max) {
    throw InputError(fmt::format("{} must be a whole number from {} to {}, not {}", what, min, max,
                                 quote(text)));
  }
  return *value;
}

double parse_real(std::string_view what, std::string_view text, double min, double max) {
  const auto value = to_number<double>(text);
  if (!value || std::isnan(*value) || *value < min || *value > max) {
    throw InputError(
        fmt::format("{} must be a number from {} to {}, not {}", what, min, max, quote(text)));
  }
  return *value;
}

std::optional<std::int64_t> plain_integer(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return value;
}

}  // namespace spar
