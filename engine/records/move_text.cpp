#include <set>

#include <fmt/core.h>

#include "engine/base/words.h"
#include "engine/records/formats.h"
#include "engine/records/move_text_lexer.h"
#include "engine/records/move_text_words.h"

namespace spar {
namespace {

using Kind = MoveTextLexer::Kind;

constexpr std::size_t kUsualPlies = 128;

// A game ends at its result, or where the next begins with a tag or "1.". One that has neither
// tags nor move numbers ends with its line.
class MoveTextReader {
 public:
  explicit MoveTextReader(MoveTextLexer lexer) : lexer_(std::move(lexer)) {}

  std::optional<Record> operator()() {
    while (token_.kind == Kind::kEndOfLine) token_ = lexer_.next();
    if (token_.kind == Kind::kEndOfFile) return std::nullopt;

    Record record{.where = lexer_.where()};
    const bool one_line = token_.kind == Kind::kTurn;
    if (!read_tags(record)) return record;
    record.turns.reserve(kUsualPlies);
    std::int64_t first_number = -1;
    for (; !ends_game(record, one_line); token_ = lexer_.next()) {
      if (token_.kind == Kind::kMoveNumber) check_number(record, first_number);
      if (token_.kind == Kind::kBadMoveText) reject_token(record);
      if (token_.kind == Kind::kTurn) record.add_turn(std::move(token_.text), lexer_.where());
    }
    if (token_.kind == Kind::kResult) {
      read_result(record, token_.text);
      token_ = {};
    }
    return record;
  }

 private:
  // False at a repeated tag: this game has no moves, and the next one begins there.
  bool read_tags(Record& record) {
    for (std::set<std::string> tags;; token_ = lexer_.next()) {
      if (token_.kind == Kind::kTag) {
        if (!tags.insert(lower_case(token_.text)).second) return false;
        read_tag(record);
      } else if (token_.kind == Kind::kBadTag) {
        reject_token(record);
      } else if (token_.kind != Kind::kEndOfLine) {
        return true;
      }
    }
  }

  void reject_token(Record& record) const {
    record.reject({.source = record.where.source, .line = token_.line}, token_.text);
  }

  [[nodiscard]] bool ends_game(const Record& record, bool one_line) const {
    switch (token_.kind) {
      case Kind::kMoveNumber:
        return token_.text == "1." && !record.turns.empty();
      case Kind::kEndOfLine:
        return one_line;
      case Kind::kTurn:
      case Kind::kBadMoveText:
        return false;
      default:
        return true;
    }
  }

  // A gap in the numbers means lost text. Either side may begin, and some files number every ply.
  void check_number(Record& record, std::int64_t& first_number) const {
    constexpr std::int64_t kLargest = 1'000'000;
    if (record.flaw) return;
    const std::int64_t number =
        plain_integer(token_.text.substr(0, token_.text.find('.'))).value_or(kLargest + 1);
    if (number > kLargest) {
      record.reject(lexer_.where(), quote(token_.text) + " is too large for a move number");
      return;
    }
    const std::int64_t turns = std::ssize(record.turns);
    if (first_number < 0) first_number = number - (turns / 2);
    const std::int64_t passed = number - first_number;
    if (passed == turns / 2 || passed == (turns + 1) / 2 || passed == turns) return;
    record.reject(lexer_.where(), fmt::format("move {} comes where move {} should", number,
                                              first_number + (turns / 2)));
  }

  void read_tag(Record& record) const {
    const std::string lower = lower_case(token_.text);
    const std::string_view name = lower;
    if (name == "fen") record.position = token_.value;
    if (name == "result") read_result(record, token_.value);
    if (name == "p1" || name == "white") record.players[kFirst] = token_.value;
    if (name == "p2" || name == "black") record.players[kSecond] = token_.value;
    if (name == "whiteelo") record.ratings[kFirst] = token_.value;
    if (name == "blackelo") record.ratings[kSecond] = token_.value;
    if ((name == "date" || name == "utcdate") && (record.date.empty() || record.date[0] == '?'))
      record.date = token_.value;
    if (name == "variant") record.variant = token_.value;
    if (name == "variant" && lower_case(token_.value).starts_with("scrambled")) {
      record.rules["setup"] = "scrambled";
    }
    if (name != "ruleoptions") return;
    for (const std::string_view option : split_words(token_.value)) {
      const auto parts = split(option, '=');
      if (parts.size() != 2) record.reject(lexer_.where(), quote(option) + " is not RULE=VALUE");
      record.rules[std::string(parts.front())] = parts.back();
    }
  }

  void read_result(Record& record, std::string_view text) const {
    text = trim(text);
    if (text.empty() || text == "?") return;
    std::string_view rest = text;
    const auto standard = take_result(rest);
    record.set_result(standard && rest.empty() ? *standard : text, lexer_.where());
  }

  MoveTextLexer lexer_;
  MoveTextLexer::Token token_;  // Read, and not yet used.
};

}  // namespace

RecordReader move_text_reader(TextFile& file, Notation notation) {
  return MoveTextReader(MoveTextLexer(file, notation));
}

Record read_moves_of_line(TextFile& file, Notation notation, std::string text) {
  MoveTextReader reader({file, notation, std::move(text)});
  Record record = reader().value_or(Record{.where = file.where()});
  if (record.turns.empty()) record.reject(file.where(), "this line has no moves");
  if (reader()) record.reject(file.where(), "this line has more than one game");
  return record;
}

}  // namespace spar
