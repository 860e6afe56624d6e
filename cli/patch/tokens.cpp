#include "cli/patch/tokens.h"

#include <algorithm>
#include <cctype>

#include "engine/base/words.h"

namespace spar {
namespace {

bool is_name_letter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

std::size_t past(std::string_view text, std::string_view end, std::size_t from) {
  return std::min(text.find(end, from), text.size() - std::min(end.size(), text.size())) +
         end.size();
}

std::size_t number_length(std::string_view text) {
  std::size_t end = 1;
  for (; end < text.size(); ++end) {
    const bool is_exponent_sign =
        (text[end] == '-' || text[end] == '+') && (text[end - 1] | ' ') == 'e';
    const bool is_point = text[end] == '.' && text.substr(end, 2) != "..";
    const bool is_separator = text[end] == '\'' && end + 1 < text.size() && is_digit(text[end + 1]);
    if (!is_name_letter(text[end]) && !is_exponent_sign && !is_point && !is_separator) break;
  }
  return end;
}

// With both quotes; or 0 if it is not closed on its line, as after a lifetime of Rust.
std::size_t quoted_length(std::string_view text, std::size_t longest) {
  for (std::size_t end = 1; end < std::min(text.size(), longest) && text[end] != '\n'; ++end) {
    if (text[end] == text[0]) return end + 1;
    if (text[end] == '\\') ++end;
  }
  return 0;
}

std::size_t comment_length(std::string_view text, bool has_hash_comments) {
  if (text.starts_with(has_hash_comments ? "#" : "//")) return past(text, "\n", 0);
  return text.starts_with("/*") ? past(text, "*/", 2) : 0;
}

}  // namespace

std::vector<Token> tokenize(std::string_view source, bool has_hash_comments) {
  using enum Token::Kind;
  constexpr std::size_t kLongestString = 4096;
  constexpr std::size_t kLongestCharacter = 4;
  std::vector<Token> tokens;
  while (!(source = trim_start(source)).empty()) {
    const char first = source[0];
    std::size_t length = comment_length(source, has_hash_comments);
    const bool is_string = first == '"' || (first == '\'' && has_hash_comments);
    if (length == 0 && (first == '"' || first == '\'')) {
      length = quoted_length(source, is_string ? kLongestString : kLongestCharacter);
      if (length > 0) tokens.push_back({kString, source.substr(1, length - 2)});
    }
    if (length > 0 || first == '\\') {
      length = std::max<std::size_t>(length, 1);
    } else if (is_digit(first) || (first == '.' && source.size() > 1 && is_digit(source[1]))) {
      length = number_length(source);
      tokens.push_back({kNumber, source.substr(0, length)});
    } else if (is_name_letter(first)) {
      length = std::ranges::find_if_not(source, is_name_letter) - source.begin();
      tokens.push_back({kName, source.substr(0, length)});
    } else {
      const std::string_view two = source.substr(0, 2);
      length = two == "==" || two == "::" || two == ":=" ? 2 : 1;
      tokens.push_back({kMark, source.substr(0, length)});
    }
    source.remove_prefix(std::min(length, source.size()));
  }
  return tokens;
}

}  // namespace spar
