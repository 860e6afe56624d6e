// Words and numbers in ASCII text, whatever the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spar {

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::string_view trim(std::string_view text);
std::string_view trim_start(std::string_view text);
std::string lower_case(std::string_view text);

// Whether `text` is valid UTF-8 without control characters, and so safe in any output.
bool is_plain_text(std::string_view text);

// The runs of characters between white space.
std::vector<std::string_view> split_words(std::string_view text);

// Removes the first word from `text`, and returns it. Empty if there is none.
constexpr std::string_view take_word(std::string_view& text) {
  std::size_t start = 0;
  while (start < text.size() && is_space(text[start])) ++start;
  std::size_t end = start;
  while (end < text.size() && !is_space(text[end])) ++end;
  const std::string_view word = text.substr(start, end - start);
  text.remove_prefix(end);
  return word;
}

// Nothing unless all of `text` is a whole number in plain digits.
std::optional<std::int64_t> plain_integer(std::string_view text);
// The same for a finite number as engines write them: 12, +0.5, -1e-3.
std::optional<double> plain_number(std::string_view text);

// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

// Adds `word` to a list of words with single spaces between them.
void append_word(std::string& words, std::string_view word);

// The words of `text`, in lines of under 80 bytes.
std::string wrapped(std::string_view text);

// These throw InputError, naming `what`, unless all of `text` is a number from `min` to `max`.
// A whole number may be written 20000, 20_000, 2e4 or 20000.0.
std::int64_t parse_integer(std::string_view what, std::string_view text, std::int64_t min,
                           std::int64_t max);
double parse_real(std::string_view what, std::string_view text, double min, double max);

}  // namespace spar
