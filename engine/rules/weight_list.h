#pragma once

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/squares.h"
#include "engine/rules/weights.h"

namespace spar {

// The a- to d-files, which stand for the others in a table of a symmetric board.
inline constexpr Bits kQueenside = kFileA * 0x0f;

// A game's weights in order, where many have names that follow a pattern. It owns those names.
class WeightList {
 public:
  void add(std::span<const WeightInfo> weights);
  void add(std::string name, std::string meaning);
  // NAME_PART for each of the parts.
  void add_each(std::string_view name, std::span<const std::string_view> parts,
                std::string_view meaning);
  // NAME_1 and so on.
  void add_numbered(std::string_view name, int first, int last, std::string_view meaning);
  // NAME_a1 and so on, from the lowest square.
  void add_table(std::string_view name, Bits squares, std::string_view meaning);
  // mover_NAME and waiter_NAME, for SideTerms::apart.
  void add_apart(std::string_view name, std::string_view meaning);

  // Throws std::logic_error unless there are that many.
  [[nodiscard]] std::span<const WeightInfo> all(int count) const;

 private:
  std::deque<std::string> texts_;
  std::vector<WeightInfo> weights_;
};

}  // namespace spar
