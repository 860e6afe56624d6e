#include "engine/base/words.h"

#include <charconv>
#include <cmath>

#include <boost/locale/utf.hpp>
#include <fmt/core.h>

#include "engine/base/input_error.h"

namespace spar {
namespace {

template <class Number>
std::optional<Number> from_chars(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return value;
}

// A user may write 20_000.
template <class Number>
std::optional<Number> to_number(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool before_digit = i + 1 < text.size() && is_digit(text[i + 1]);
    const bool separator = text[i] == '_' && i > 0 && is_digit(text[i - 1]) && before_digit;
    if (!separator) plain += text[i];
  }
  return from_chars<Number>(plain);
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
  namespace utf = boost::locale::utf;
  for (const auto* next = text.begin(); next != text.end();) {
    const utf::code_point code = utf::utf_traits<char>::decode(next, text.end());
    const bool is_control = code < ' ' || (code >= 0x7f && code < 0xa0);
    if (is_control || !utf::is_valid_codepoint(code)) return false;
  }
  return true;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (auto word = take_word(text); !word.empty(); word = take_word(text)) words.push_back(word);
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
  return from_chars<std::int64_t>(text);
}

std::optional<double> plain_number(std::string_view text) {
  const auto value = from_chars<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

}  // namespace spar
