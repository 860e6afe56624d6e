#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <iterator>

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

  // Keeps `size` moves. It may grow the list over moves that were written at end().
  void resize(int size) {
    assert(size <= static_cast<int>(kCapacity));
    size_ = size;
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
