#include <set>

#include <fmt/core.h>

#include "engine/input/words.h"
#include "engine/records/formats.h"
#include "engine/records/move_text_lexer.h"

namespace spar {
namespace {

using Kind = MoveTextLexer::Kind;

// A game ends at its result, or where the next begins with a tag or "1.". One that has neither
// tags nor move numbers ends with its line.
class MoveTextReader final : public RecordReader {
 public:
  MoveTextReader(TextFile& file, Notation notation) : lexer_(file, notation) {}

  std::optional<Record> next() override {
    while (token_.kind == Kind::kEndOfLine) token_ = lexer_.next();
    if (token_.kind == Kind::kEndOfFile) return std::nullopt;

    Record record{.where = lexer_.where()};
    const bool one_line = token_.kind == Kind::kTurn;
    std::set<std::string> tags;
    for (; token_.kind == Kind::kTag || token_.kind == Kind::kEndOfLine; token_ = lexer_.next()) {
      if (token_.kind != Kind::kTag) continue;
      // A tag that comes again begins the next game, after one without moves.
      if (!tags.insert(lower_case(token_.text)).second) return record;
      read_tag(record);
    }
    std::int64_t first_number = -1;
    for (; !ends_game(record, one_line); token_ = lexer_.next()) {
      if (token_.kind == Kind::kMoveNumber) check_number(record, first_number);
      if (token_.kind == Kind::kTurn) record.add_turn(std::move(token_.text), lexer_.where());
    }
    if (token_.kind == Kind::kResult) {
      read_result(record, token_.text);
      token_ = {};
    }
    return record;
  }

 private:
  [[nodiscard]] bool ends_game(const Record& record, bool one_line) const {
    switch (token_.kind) {
      case Kind::kMoveNumber:
        return token_.text == "1." && !record.turns.empty();
      case Kind::kEndOfLine:
        return one_line;
      case Kind::kTurn:
        return false;
      default:
        return true;
    }
  }

  // A gap in the numbers means lost text. Either side may begin, and some files number every ply.
  void check_number(const Record& record, std::int64_t& first_number) const {
    const std::int64_t number = located(lexer_.where(), [&] {
      return parse_integer("a move number", token_.text.substr(0, token_.text.find('.')), 0,
                           1'000'000);
    });
    const std::int64_t turns = std::ssize(record.turns);
    if (first_number < 0) first_number = number - (turns / 2);
    const std::int64_t passed = number - first_number;
    if (passed == turns / 2 || passed == (turns + 1) / 2 || passed == turns) return;
    throw InputError(lexer_.where(), fmt::format("move {} comes where move {} should", number,
                                                 first_number + (turns / 2)));
  }

  void read_tag(Record& record) const {
    const std::string name = lower_case(token_.text);
    if (name == "fen") record.position = token_.value;
    if (name == "result") read_result(record, token_.value);
    if (name == "p1" || name == "white") record.players[kFirst] = token_.value;
    if (name == "p2" || name == "black") record.players[kSecond] = token_.value;
    if (name == "variant" && lower_case(token_.value).starts_with("scrambled")) {
      record.rules["setup"] = "scrambled";
    }
    if (name != "ruleoptions") return;
    for (const std::string_view option : split_words(token_.value)) {
      const auto parts = split(option, '=');
      if (parts.size() != 2) throw InputError(lexer_.where(), quote(option) + " is not RULE=VALUE");
      record.rules[std::string(parts.front())] = parts.back();
    }
  }

  void read_result(Record& record, std::string_view text) const {
    text = trim(text);
    if (text.empty() || text == "?") return;
    located(lexer_.where(), [&] { record.set_result(read_result_text(text)); });
  }

  MoveTextLexer lexer_;
  MoveTextLexer::Token token_;  // Read, and not yet used.
};

}  // namespace

std::unique_ptr<RecordReader> read_move_text(TextFile& file, Notation notation) {
  return std::make_unique<MoveTextReader>(file, notation);
}

}  // namespace spar
