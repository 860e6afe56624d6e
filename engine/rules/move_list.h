#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <functional>
#include <iterator>

#include "engine/rules/squares.h"

namespace spar {

// A list of moves on the stack. Its slots start uninitialised: clearing them would cost as much
// as generating the moves.
template <class Move, std::size_t kSlots>
class MoveList {  // NOLINT(*-member-init)
 public:
  static constexpr std::size_t kCapacity = kSlots;

  void push_back(Move move) {
    assert(size_ < static_cast<int>(kCapacity));
    moves_[size_++] = move;
  }

  // Appends `move_to(square)` for each of the squares, with the size in a register meanwhile.
  template <class MoveTo>
  void append(Bits squares, const MoveTo& move_to) {
    int size = size_;
    assert(size + count(squares) <= static_cast<int>(kCapacity));
    for (const int square : SquaresOf(squares)) moves_[size++] = move_to(square);
    size_ = size;
  }

  void clear() { size_ = 0; }

  template <class Predicate>
  void keep_if(const Predicate& keep) {
    size_ = static_cast<int>(std::remove_if(begin(), end(), std::not_fn(keep)) - begin());
  }

  // Highest `merit` first. An insertion sort: lists are short, and std::sort's order of equal moves
  // differs between libraries.
  template <class Merit>
  void sort_by(const Merit& merit) {
    for (int next = 1; next < size_; ++next) {
      const Move move = moves_[next];
      const int own = merit(move);
      int place = next;
      for (; place > 0 && merit(moves_[place - 1]) < own; --place)
        moves_[place] = moves_[place - 1];
      moves_[place] = move;
    }
  }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  Move& operator[](int index) { return moves_[index]; }
  const Move& operator[](int index) const { return moves_[index]; }
  [[nodiscard]] Move* begin() { return moves_.data(); }
  [[nodiscard]] Move* end() { return std::next(begin(), size_); }
  [[nodiscard]] const Move* begin() const { return moves_.data(); }
  [[nodiscard]] const Move* end() const { return std::next(begin(), size_); }

 private:
  std::array<Move, kSlots> moves_;
  int size_ = 0;
};

}  // namespace spar
