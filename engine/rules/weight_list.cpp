#include "engine/rules/weight_list.h"

#include <stdexcept>

#include <fmt/core.h>

namespace spar {

void WeightList::add(std::span<const WeightInfo> weights) {
  weights_.insert(weights_.end(), weights.begin(), weights.end());
}

void WeightList::add(std::string name, std::string meaning) {
  weights_.push_back({.name = texts_.emplace_back(std::move(name)),
                      .meaning = texts_.emplace_back(std::move(meaning))});
}

void WeightList::add_each(std::string_view name, std::span<const std::string_view> parts,
                          std::string_view meaning) {
  for (const std::string_view part : parts)
    add(fmt::format("{}_{}", name, part), std::string(meaning));
}

void WeightList::add_numbered(std::string_view name, int first, int last,
                              std::string_view meaning) {
  for (int number = first; number <= last; ++number)
    add(fmt::format("{}_{}", name, number), std::string(meaning));
}

void WeightList::add_table(std::string_view name, Bits squares, std::string_view meaning) {
  for (const int square : SquaresOf(squares))
    add(fmt::format("{}_{}", name, square_text(square)), std::string(meaning));
}

void WeightList::add_apart(std::string_view name, std::string_view meaning) {
  add(fmt::format("mover_{}", name), std::string(meaning));
  add(fmt::format("waiter_{}", name), "the same for the opponent, negated");
}

std::span<const WeightInfo> WeightList::all(int count) const {
  if (std::ssize(weights_) != count) throw std::logic_error("a game's weights and names differ");
  return weights_;
}

}  // namespace spar
