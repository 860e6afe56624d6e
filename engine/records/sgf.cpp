// Smart Game Format. A file is a series of trees in parentheses, a tree is nodes that begin with
// ';' and then subtrees, and a node is properties such as B[e1-e3]. The game is the main line,
// which takes the first subtree every time and so ends at the first ')'.
#include <utility>

#include <fmt/core.h>

#include "engine/base/words.h"
#include "engine/records/formats.h"

namespace spar {
namespace {

// SGF's result, in the form of PGN's.
std::string_view result_of(std::string_view text) {
  if (text.starts_with("b+") || text == "b" || text == "black") return "1-0";
  if (text.starts_with("w+") || text == "w" || text == "white") return "0-1";
  if (text == "0" || text == "draw" || text == "jigo") return "1/2-1/2";
  return text.empty() || text == "?" || text == "void" ? "*" : text;
}

// Old files spell properties out, as in GaMe, and only the capitals count.
std::string short_name(std::string property) {
  if (property != lower_case(property))
    std::erase_if(property, [](char c) { return c >= 'a' && c <= 'z'; });
  return lower_case(property);
}

constexpr std::size_t kLongestProperty = 32;

class SgfReader {
 public:
  explicit SgfReader(TextFile& file) : file_(&file) {}

  std::optional<Record> operator()() {
    std::optional<char> c = next_character();
    for (; c && (is_space(*c) || is_comment_line(std::string_view(line_).substr(used_ - 1)));
         c = next_character()) {
      if (!is_space(*c)) used_ = line_.size();
    }
    if (!c) return std::nullopt;
    Record record{.where = file_->where()};
    if (c == '(') {
      read_tree(record);
    } else {
      fail(record, "expected '(' to begin a game, not " + quote(std::string(1, *c)));
      while (next_in_game()) {
      }
    }
    return record;
  }

 private:
  void fail(Record& record, std::string cause) const {
    record.reject(file_->where(), std::move(cause));
  }

  std::optional<char> next_character() {
    if (used_ == line_.size()) {
      used_ = 0;
      line_.clear();
      if (!file_->next_line(line_)) return std::nullopt;
      line_ += '\n';
    }
    return line_[used_++];
  }

  // It stops before a line that begins another game, so that an unclosed bracket costs only one.
  std::optional<char> next_in_game() {
    const auto c = next_character();
    if (used_ != 1 || !(line_.starts_with("(;GM[") || line_.starts_with("(;FF["))) return c;
    used_ = 0;
    return std::nullopt;
  }

  void check_depth(int depth, Record& record) const {
    if (depth == kDeepestVariation + 1)
      fail(record, fmt::format("variations nest more than {} deep", kDeepestVariation));
  }

  void read_tree(Record& record) {
    bool on_main_line = true;
    std::string property;
    bool has_value = true;
    for (int depth = 1; depth > 0;) {
      const auto next = next_in_game();
      if (!next) {
        record.reject(record.where, "this game has no closing ')'");
        return;
      }
      const char c = *next;
      if (!has_value && (c == ';' || c == '(' || c == ')'))
        fail(record, fmt::format("the property {} has no [value]", quote(property)));
      if (c == '[') {
        const std::string value = read_value(record);
        if (on_main_line && !record.flaw)
          apply(short_name(property), std::string(trim(value)), record);
        has_value = true;
      } else if (c == '(') {
        check_depth(++depth, record);
      } else if (c == ')') {
        --depth;
        on_main_line = false;
      } else if (c != ';' && !is_space(c) && !record.flaw) {
        if (std::exchange(has_value, false)) property.clear();
        property += c;
        if (property.size() > kLongestProperty) fail(record, quote(property) + " is no property");
      }
    }
  }

  std::string read_value(Record& record) {
    const Location start = file_->where();
    std::string value;
    while (const auto c = next_in_game()) {
      if (c == ']') return value;
      value += c == '\\' ? next_in_game().value_or(' ') : *c;
    }
    record.reject(start, "this value has no closing ']'");
    return value;
  }

  void apply(std::string_view property, const std::string& value, Record& record) const {
    const std::string lower = lower_case(value);
    if (property == "b" || property == "w") {
      add_move(property == "b" ? kFirst : kSecond, lower, record);
    } else if (property == "gm" && lower != "9") {
      fail(record, fmt::format("GM[{}] is another game; spar reads GM[9], Lines of Action", value));
    } else if (property == "pb" || property == "pw") {
      record.players[property == "pb" ? kFirst : kSecond] = value;
    } else if (property == "re") {
      record.set_result(result_of(lower), file_->where());
    } else if (property == "su") {
      record.rules["setup"] = lower.starts_with("scrambled") ? "scrambled" : lower;
    } else if (property == "ab" || property == "aw" || property == "ae") {
      fail(record, "spar does not read SGF's AB, AW and AE; give such a position as FEN");
    }
  }

  void add_move(Side side, const std::string& move, Record& record) const {
    if (move == "resign") {
      record.set_result(result_text(win_for(other(side))), file_->where());
      return;
    }
    if (side != (record.turns.size() % 2 == 0 ? kFirst : kSecond)) {
      fail(record, fmt::format("ply {}: {} moves out of turn with {}", record.turns.size() + 1,
                               side == kFirst ? "Black" : "White", quote(move)));
    }
    record.add_turn(move.empty() ? "pass" : move, file_->where());
  }

  TextFile* file_;
  std::string line_;
  std::size_t used_ = 0;
};

}  // namespace

RecordReader sgf_reader(TextFile& file) { return SgfReader(file); }

}  // namespace spar
