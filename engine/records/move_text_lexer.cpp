#include "engine/records/move_text_lexer.h"

#include <utility>

#include <fmt/core.h>

#include "engine/base/words.h"
#include "engine/records/formats.h"
#include "engine/records/move_text_words.h"
#include "engine/rules/result.h"

namespace spar {

MoveTextLexer::MoveTextLexer(TextFile& file, Notation notation, std::string text)
    : file_(&file),
      notation_(notation),
      line_(plain_punctuation(std::move(text))),
      in_line_(true),
      at_last_line_(true) {}

bool MoveTextLexer::next_line() {
  used_ = 0;
  line_.clear();
  if (at_last_line_ || !file_->next_line(line_)) return false;
  line_ = plain_punctuation(std::move(line_));
  return true;
}

// Stops at the next game, so that an unclosed bracket spoils one game and not all that follow.
bool MoveTextLexer::next_line_of_game() { return next_line() && !line_.starts_with(kEventTag); }

MoveTextLexer::Token MoveTextLexer::next() {
  if (!in_line_) {
    if (!next_line()) return {.kind = Kind::kEndOfFile};
    if (is_comment_line(line_)) line_.clear();
    in_line_ = true;
  }
  const bool is_known = notation_ == Notation::kKnown;
  while (!rest().empty() && rest()[0] != ';') {
    const char c = rest()[0];
    std::optional<Token> token;
    if (is_space(c) || c == '.' || (c == ',' && is_known)) {
      ++used_;
    } else if (c == '{') {
      token = skip_comment();
    } else if (c == '(' && is_known) {
      token = skip_variation();
    } else {
      token = c == '[' ? tag() : word();
    }
    if (token) return std::move(*token);
  }
  in_line_ = false;
  return {.kind = Kind::kEndOfLine};
}

// Nothing for an annotation.
std::optional<MoveTextLexer::Token> MoveTextLexer::word() {
  const bool is_known = notation_ == Notation::kKnown;
  std::string_view text = rest();
  Token token{.kind = Kind::kTurn};
  if (const auto result = is_known ? take_result(text) : std::nullopt) {
    token = {.kind = Kind::kResult, .text = std::string(*result)};
  } else if (auto number = take_move_number(text, notation_)) {
    token = {.kind = Kind::kMoveNumber, .text = std::move(*number)};
  } else if (is_known) {
    token.text = take_move(text);
  } else {
    token.text = text.substr(0, text.find_first_of("{; \t\v\f"));
    text.remove_prefix(token.text.size());
    if (parse_result(token.text)) token.kind = Kind::kResult;
  }
  used_ = line_.size() - text.size();
  if (token.text.empty()) return std::nullopt;
  return token;
}

std::optional<MoveTextLexer::Token> MoveTextLexer::skip_comment() {
  const std::int64_t start = where().line;
  while (rest().find('}') == std::string_view::npos) {
    if (next_line_of_game()) continue;
    return Token{
        .kind = Kind::kBadMoveText, .text = "this comment has no closing '}'", .line = start};
  }
  used_ += rest().find('}') + 1;
  return std::nullopt;
}

std::optional<MoveTextLexer::Token> MoveTextLexer::skip_variation() {
  const auto bad = [start = where().line](std::string cause) {
    return Token{.kind = Kind::kBadMoveText, .text = std::move(cause), .line = start};
  };
  ++used_;
  for (int depth = 1; depth > 0;) {
    if (rest().empty() || rest()[0] == ';') {
      if (!next_line_of_game()) return bad("this variation has no closing ')'");
    } else if (rest()[0] == '{') {
      if (auto unclosed = skip_comment()) return unclosed;
    } else {
      const char c = line_[used_++];
      depth += (c == '(' ? 1 : 0) - (c == ')' ? 1 : 0);
    }
    if (depth > kDeepestVariation)
      return bad(fmt::format("variations nest more than {} deep", kDeepestVariation));
  }
  return std::nullopt;
}

MoveTextLexer::Token MoveTextLexer::tag() {
  std::string_view text = rest();
  if (auto read = take_tag(text)) {
    used_ = line_.size() - text.size();
    return {.kind = Kind::kTag, .text = std::move(read->name), .value = std::move(read->value)};
  }
  // A bracket among the moves does not begin another game.
  const bool begins_line = trim_start(line_).size() == text.size();
  used_ = line_.size();
  return {.kind = begins_line ? Kind::kBadTag : Kind::kBadMoveText,
          .text = fmt::format("{} is not a tag; write [Name \"value\"]", quote(text)),
          .line = where().line};
}

}  // namespace spar
