#include "engine/rules/lift.h"

#include <algorithm>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "engine/base/input_error.h"
#include "engine/base/words.h"

namespace spar {
namespace {

std::optional<Lift> read_lift(std::string_view text, const std::function<int(int)>& height_of) {
  if (text == "pass") return Lift{};
  if (text.size() < 3) return std::nullopt;
  const auto to = parse_square(text.substr(text.size() - 2));
  if (to && text.size() == 3 && text[0] == '@') return Lift::of(*to, *to);
  const auto from = parse_square(text.substr(0, 2));
  if (!from || !to || from == to) return std::nullopt;

  text = text.substr(2, text.size() - 4);
  if (text.ends_with('-') || text.ends_with('x') || text.ends_with(':')) text.remove_suffix(1);
  if (text.empty()) return Lift::of(*from, *to, std::max(height_of(*from), 1));
  if (!text.starts_with('(') || !text.ends_with(')')) return std::nullopt;
  return Lift::of(*from, *to,
                  static_cast<int>(parse_integer("the number of pieces lifted",
                                                 text.substr(1, text.size() - 2), 1, 32)));
}

std::string why_illegal(Lift move, std::span<const Lift> legal, int height) {
  if (legal[0] == Lift{}) return "the only move is pass";
  if (move == Lift{}) return "there is a move to make";
  if (move.from == move.to) return "no new piece can appear there";
  if (move.count > std::max(height, 1))
    return fmt::format("the tower on {} is only {} high", square_text(move.from), height);
  std::set<std::string> origins;
  std::set<std::string> targets;
  for (const Lift other : legal) {
    if (other.to != other.from) origins.insert(square_text(other.from));
    if (other.from == move.from && other.count == move.count && other.to != other.from) {
      targets.insert(square_text(other.to));
    }
  }
  if (targets.empty()) {
    return fmt::format("given the turn, the roll and any check, moves start from {}",
                       fmt::join(origins, ", "));
  }
  return fmt::format("from {} that can go to {}", square_text(move.from), fmt::join(targets, ", "));
}

}  // namespace

std::string lift_text(Lift move, int height) {
  if (move.count == 0) return "pass";
  if (move.from == move.to) return "@" + square_text(move.to);
  return square_text(move.from) + (move.count < height ? fmt::format("({})-", move.count) : "-") +
         square_text(move.to);
}

Lift parse_lift(std::string_view text, std::span<const Lift> legal,
                const std::function<int(int)>& height_of) {
  const auto move = read_lift(lower_case(text), height_of);
  if (!move) {
    throw InputError(quote(text) +
                     " is not a move; write c1-d2, or d2(3)-e3 for the top three of a tower");
  }
  if (std::ranges::find(legal, *move) == legal.end()) {
    throw InputError(fmt::format("illegal move {}: {}", quote(text),
                                 why_illegal(*move, legal, height_of(move->from))));
  }
  return *move;
}

}  // namespace spar
