#include "engine/rules/diagram.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/input_error.h"
#include "engine/base/words.h"

namespace spar {
namespace {

class RankReader {
 public:
  RankReader(std::string_view text, int rank, const DiagramFormat& format)
      : whole_(text), rest_(text), rank_(rank), format_(format) {}

  void read_into(Diagram& diagram) {
    int file = 0;
    while (!rest_.empty()) {
      if (rest_[0] >= '1' && rest_[0] <= '8') {
        file += rest_[0] - '0';
        rest_.remove_prefix(1);
        continue;
      }
      std::vector<std::string> pieces = tower();
      if (file < format_.size) diagram.towers[square_at(file, rank_)] = std::move(pieces);
      ++file;
    }
    if (file != format_.size) fail(fmt::format("has {} squares, not {}", file, format_.size));
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(fmt::format("rank {} of the position {}", rank_ + 1, cause));
  }

  bool take(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  char letter() {
    const char c = rest_.empty() ? ' ' : rest_[0];
    if (format_.letters.find(letter_for(kFirst, c)) == std::string_view::npos) {
      fail(fmt::format("is {}, where a piece is one of {} in either case", quote(whole_),
                       format_.letters));
    }
    rest_.remove_prefix(1);
    return c;
  }

  std::string piece() {
    std::string text(1, letter());
    if (!format_.marks) return text;
    if (take('~')) text += '~';
    if (take('=')) text.append("=").push_back(letter_for(kFirst, letter()));
    if (take('\'')) text += '\'';
    return text;
  }

  std::vector<std::string> tower() {
    const bool bracketed = take('(');
    if (bracketed && format_.tallest == 1) fail("has a tower, and this game has none");
    if (bracketed && rest_.find(')') == std::string_view::npos) fail("has a '(' without its ')'");
    std::vector pieces = {piece()};
    while (bracketed && !take(')')) {
      if (std::ssize(pieces) == format_.tallest)
        fail(fmt::format("has a tower of more than {}", format_.tallest));
      pieces.push_back(piece());
    }
    return pieces;
  }

  std::string_view whole_;
  std::string_view rest_;
  int rank_;
  DiagramFormat format_;
};

}  // namespace

std::string ranks_text(const Diagram& diagram) {
  std::string text;
  for (int rank = diagram.size - 1; rank >= 0; --rank) {
    for (int file = 0; file < diagram.size; ++file) {
      const auto& tower = diagram.towers[square_at(file, rank)];
      if (tower.size() > 1) {
        text += fmt::format("({})", fmt::join(tower, ""));
      } else if (!tower.empty()) {
        text += tower[0];
      } else if (file > 0 && is_digit(text.back())) {
        ++text.back();
      } else {
        text += '1';
      }
    }
    if (rank > 0) text += '/';
  }
  return text;
}

std::string diagram_text(const Diagram& diagram) {
  std::string text = ranks_text(diagram) + (diagram.mover == kFirst ? " w" : " b");
  for (const std::string& field : diagram.fields) append_word(text, field);
  return text;
}

Diagram read_diagram(std::string_view text, const DiagramFormat& format) {
  const auto words = split_words(text);
  const auto ranks = split(words.empty() ? "" : words[0], '/');
  if (std::ssize(ranks) != format.size) {
    throw InputError(fmt::format("a position has {} ranks with '/' between them, but {} has {}",
                                 format.size, quote(text), ranks.size()));
  }
  Diagram diagram{.size = format.size};
  for (int rank = 0; rank < format.size; ++rank) {
    RankReader(ranks[format.size - 1 - rank], rank, format).read_into(diagram);
  }
  const std::string mover = words.size() < 2 ? "" : lower_case(words[1]);
  if (mover != "w" && mover != "b") {
    throw InputError("after its ranks a position needs 'w' (the first player moves) or 'b'");
  }
  diagram.mover = mover == "w" ? kFirst : kSecond;
  for (std::size_t i = 2; i < words.size(); ++i) {
    if (std::ssize(diagram.fields) < format.fields) {
      diagram.fields.emplace_back(words[i]);
    } else if (words[i] != "-" && !std::ranges::all_of(words[i], is_digit)) {
      // The further fields of a FEN say nothing here, but anything else is a mistake.
      throw InputError(fmt::format("unexpected {} after the position", quote(words[i])));
    }
  }
  diagram.fields.resize(format.fields, "-");
  return diagram;
}

Diagram diagram_of(std::string_view text) {
  return read_diagram(text, {.letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
                             .size = static_cast<int>(std::ranges::count(text, '/')) + 1,
                             .tallest = kSquares,
                             .fields = 2,
                             .marks = true});
}

}  // namespace spar
