#include "engine/records/move_text_lexer.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "engine/game/result.h"
#include "engine/input/words.h"
#include "engine/records/formats.h"

namespace spar {
namespace {

constexpr auto kNowhere = std::string_view::npos;

// Undoes what word processors and web pages make of move text.
std::string plain_punctuation(const std::string& line) {
  constexpr auto kPlain = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"\u00a0", " "},
      {"\u00d7", "x"},
      {"\u2011", "-"},
      {"\u2013", "-"},
      {"\u2014", "-"},
      {"\u2026", "..."},
      {"\u2212", "-"},
  });
  std::string plain;
  for (std::string_view rest = line; !rest.empty();) {
    const auto* fancy =
        (rest[0] & 0x80) == 0 ? kPlain.end() : std::ranges::find_if(kPlain, [&](const auto& pair) {
          return rest.starts_with(pair.first);
        });
    plain += fancy == kPlain.end() ? rest.substr(0, 1) : fancy->second;
    rest.remove_prefix(fancy == kPlain.end() ? 1 : fancy->first.size());
  }
  return plain;
}

// The length of "12.", "12..." or "12. ..." at the start of `text`, or 0.
std::size_t move_number_length(std::string_view text) {
  const std::size_t digits = text.find_first_not_of("0123456789");
  if (digits == 0 || digits == kNowhere || text[digits] != '.') return 0;
  if (text.substr(digits).starts_with(". ...")) return digits + 5;
  return std::min(text.find_first_not_of('.', digits), text.size());
}

}  // namespace

bool MoveTextLexer::next_line() {
  used_ = 0;
  if (!file_->next_line(line_)) return false;
  line_ = plain_punctuation(line_);
  return true;
}

MoveTextLexer::Token MoveTextLexer::next() {
  if (!in_line_) {
    if (!next_line()) return {.kind = Kind::kEndOfFile};
    if (is_comment_line(line_)) line_.clear();
    in_line_ = true;
  }
  const bool is_known = notation_ == Notation::kKnown;
  while (!rest().empty() && rest()[0] != ';') {
    const char c = rest()[0];
    if (is_space(c) || c == '.' || (c == ',' && is_known)) {
      ++used_;
    } else if (c == '{') {
      skip_comment();
    } else if (c == '(' && is_known) {
      skip_variation();
    } else if (c == '[') {
      return tag();
    } else if (const std::size_t length = move_number_length(rest()); length > 0) {
      used_ += length;
      return {.kind = Kind::kMoveNumber, .text = line_.substr(used_ - length, length)};
    } else if (const std::string_view text = is_known ? word() : any_word(); !text.empty()) {
      return {.kind = parse_result(text) ? Kind::kResult : Kind::kTurn, .text = std::string(text)};
    }
  }
  in_line_ = false;
  return {.kind = Kind::kEndOfLine};
}

// Without its marks of check or merit, such as $2. The "(3)" of a tower move is part of the word.
std::string_view MoveTextLexer::word() {
  const std::string_view text = rest();
  const auto is_count = [&](std::size_t open) {
    const std::size_t close = text.find_first_not_of("0123456789", open + 1);
    return close != kNowhere && close > open + 1 && text[close] == ')';
  };
  const auto ends_word = [&](std::size_t i) {
    return is_space(text[i]) || std::string_view("{;,$").find(text[i]) != kNowhere ||
           (text[i] == '(' && !is_count(i));
  };
  std::size_t length = 1;
  while (length < text.size() && !ends_word(length)) ++length;
  used_ += length;
  if (text[0] == '$') return "";
  return text.substr(0, text.substr(0, length).find_last_not_of("!?+#") + 1);
}

std::string_view MoveTextLexer::any_word() {
  const std::string_view text = rest().substr(0, rest().find_first_of("{; \t\v\f"));
  used_ += text.size();
  return text;
}

void MoveTextLexer::skip_comment() {
  const Location start = where();
  while (rest().find('}') == kNowhere) {
    if (!next_line()) throw InputError(start, "this comment has no closing '}'");
  }
  used_ += rest().find('}') + 1;
}

void MoveTextLexer::skip_variation() {
  const Location start = where();
  ++used_;
  for (int depth = 1; depth > 0;) {
    if (rest().empty() || rest()[0] == ';') {
      if (!next_line()) throw InputError(start, "this variation has no closing ')'");
    } else if (rest()[0] == '{') {
      skip_comment();
    } else {
      const char c = line_[used_++];
      depth += (c == '(' ? 1 : 0) - (c == ')' ? 1 : 0);
    }
    if (depth > kDeepestVariation) {
      throw InputError(where(),
                       fmt::format("variations nest more than {} deep", kDeepestVariation));
    }
  }
}

// The value ends at the quote before ']', since many programs do not escape the quotes inside it.
MoveTextLexer::Token MoveTextLexer::tag() {
  const std::string_view text = rest();
  const std::size_t open = text.find('"');
  Token token{.kind = Kind::kTag, .text = std::string(trim(text.substr(1, open - 1)))};
  for (std::size_t i = open + 1; open != kNowhere && i < text.size(); ++i) {
    const std::string_view after = text.substr(i + 1);
    if (text[i] == '"' && trim_start(after).starts_with(']')) {
      used_ += text.find(']', i) + 1;
      return token;
    }
    if (text[i] == '\\' && (after.starts_with('"') || after.starts_with('\\'))) ++i;
    token.value += text[i];
  }
  throw InputError(where(), fmt::format("{} is not a tag; write [Name \"value\"]", quote(text)));
}

}  // namespace spar
