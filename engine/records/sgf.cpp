// Smart Game Format. A file is a series of trees in parentheses, a tree is nodes that begin with
// ';' and then subtrees, and a node is properties such as B[e1-e3]. The game is the main line,
// which takes the first subtree every time and so ends at the first ')'.
#include <utility>

#include <fmt/core.h>

#include "engine/input/words.h"
#include "engine/records/formats.h"

namespace spar {
namespace {

Result result_of(std::string_view text) {
  if (text.starts_with("b+") || text == "b" || text == "black") return Result::kFirstWins;
  if (text.starts_with("w+") || text == "w" || text == "white") return Result::kSecondWins;
  if (text == "0" || text == "draw" || text == "jigo") return Result::kDraw;
  return text.empty() || text == "?" || text == "void" ? Result::kUnfinished
                                                       : read_result_text(text);
}

// Old files spell properties out, as in GaMe, and only the capitals count.
std::string short_name(std::string property) {
  if (property != lower_case(property))
    std::erase_if(property, [](char c) { return c >= 'a' && c <= 'z'; });
  return lower_case(property);
}

constexpr std::size_t kLongestProperty = 32;

class SgfReader final : public RecordReader {
 public:
  explicit SgfReader(TextFile& file) : file_(&file) {}

  std::optional<Record> next() override {
    std::optional<char> c = next_character();
    for (; c && (is_space(*c) || is_comment_line(std::string_view(line_).substr(used_ - 1)));
         c = next_character()) {
      if (!is_space(*c)) used_ = line_.size();
    }
    if (!c) return std::nullopt;
    if (c != '(') fail("expected '(' to begin a game, not " + quote(std::string(1, *c)));
    Record record{.where = file_->where()};
    read_tree(record);
    return record;
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const { throw InputError(file_->where(), cause); }

  std::optional<char> next_character() {
    if (used_ == line_.size()) {
      used_ = 0;
      if (!file_->next_line(line_)) return std::nullopt;
      line_ += '\n';
    }
    return line_[used_++];
  }

  char within(const Location& start, std::string_view unclosed) {
    const auto c = next_character();
    if (!c) throw InputError(start, unclosed);
    return *c;
  }

  void read_tree(Record& record) {
    bool on_main_line = true;
    std::string property;
    bool has_value = true;
    for (int depth = 1; depth > 0;) {
      const char c = within(record.where, "this game has no closing ')'");
      if (!has_value && (c == ';' || c == '(' || c == ')'))
        fail(fmt::format("the property {} has no [value]", quote(property)));
      if (c == '[') {
        const std::string value = read_value();
        if (on_main_line) apply(short_name(property), std::string(trim(value)), record);
        has_value = true;
      } else if (c == '(') {
        if (++depth > kDeepestVariation) {
          fail(fmt::format("variations nest more than {} deep", kDeepestVariation));
        }
      } else if (c == ')') {
        --depth;
        on_main_line = false;
      } else if (c != ';' && !is_space(c)) {
        if (std::exchange(has_value, false)) property.clear();
        property += c;
        if (property.size() > kLongestProperty) fail(quote(property) + " is no property");
      }
    }
  }

  std::string read_value() {
    const Location start = file_->where();
    const auto take = [&] { return within(start, "this value has no closing ']'"); };
    std::string value;
    for (char c = take(); c != ']'; c = take()) value += c == '\\' ? take() : c;
    return value;
  }

  void apply(std::string_view property, const std::string& value, Record& record) const {
    const std::string lower = lower_case(value);
    if (property == "b" || property == "w") {
      add_move(property == "b" ? kFirst : kSecond, lower, record);
    } else if (property == "gm" && lower != "9") {
      fail(fmt::format("GM[{}] is another game; spar reads GM[9], Lines of Action", value));
    } else if (property == "pb" || property == "pw") {
      record.players[property == "pb" ? kFirst : kSecond] = value;
    } else if (property == "re") {
      set_result(located(file_->where(), [&] { return result_of(lower); }), record);
    } else if (property == "su") {
      record.rules["setup"] = lower.starts_with("scrambled") ? "scrambled" : lower;
    } else if (property == "ab" || property == "aw" || property == "ae") {
      fail("spar does not read SGF's AB, AW and AE; give such a position as FEN");
    }
  }

  void set_result(Result result, Record& record) const {
    located(file_->where(), [&] { record.set_result(result); });
  }

  void add_move(Side side, const std::string& move, Record& record) const {
    if (move == "resign") {
      set_result(win_for(other(side)), record);
      return;
    }
    if (side != (record.turns.size() % 2 == 0 ? kFirst : kSecond)) {
      fail(fmt::format("ply {}: {} moves out of turn with {}", record.turns.size() + 1,
                       side == kFirst ? "Black" : "White", quote(move)));
    }
    record.add_turn(move.empty() ? "pass" : move, file_->where());
  }

  TextFile* file_;
  std::string line_;
  std::size_t used_ = 0;
};

}  // namespace

std::unique_ptr<RecordReader> read_sgf(TextFile& file) { return std::make_unique<SgfReader>(file); }

}  // namespace spar
