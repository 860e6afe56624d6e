#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "engine/rules/die.h"
#include "engine/search/chance.h"

namespace spar {

struct Window {
  int alpha = -kChanceBound;
  int beta = kChanceBound;
};

// What is known so far at a chance node, whose value is the mean over the faces of the best
// move under each. It is Ballard's Star1 with one difference: a move is searched once, and its
// value counts under every face that allows it. The faces must be equally likely.
class FaceBounds {
 public:
  // Under every face, the mover gets at least `floor` without a move.
  FaceBounds(int faces, int floor, Window wanted) : faces_(faces), wanted_(wanted) {
    least_.fill(floor);
    most_.fill(floor);
  }

  // Registers a move that is still to be searched.
  void expect(Faces allowed) {
    for (int face = 0; face < faces_; ++face)
      awaited_[face] += static_cast<int>((allowed >> face) & 1);
  }

  // The node's value, or a bound on it outside the wanted window, once the rest cannot matter.
  [[nodiscard]] std::optional<int> outcome() {
    least_sum_ = 0;
    most_sum_ = 0;
    for (int face = 0; face < faces_; ++face) {
      least_sum_ += least_[face];
      most_sum_ += awaited_[face] > 0 ? kChanceBound : most_[face];
    }
    if (most_sum_ <= wanted_.alpha * faces_) return most_sum_ / faces_;
    if (least_sum_ >= wanted_.beta * faces_ || least_sum_ == most_sum_) return least_sum_ / faces_;
    return std::nullopt;
  }

  // The window for a move, after outcome() has given nothing. Below alpha, the move is no face's
  // best, or the node fails low whatever the other faces give. Above beta, the node fails high.
  [[nodiscard]] Window window_for(Faces allowed) const {
    int weakest = kChanceBound;
    int needed = (wanted_.beta * faces_) - least_sum_;
    int faces = 0;
    for (int face = 0; face < faces_; ++face) {
      if (((allowed >> face) & 1) == 0) continue;
      weakest = std::min(weakest, least_[face]);
      needed += least_[face];
      ++faces;
    }
    const int fails_low = kChanceBound + (wanted_.alpha * faces_) - most_sum_;
    const int fails_high = (needed + (needed > 0 ? faces - 1 : 0)) / std::max(faces, 1);
    return {.alpha = std::max(weakest, fails_low), .beta = std::min(fails_high, kChanceBound)};
  }

  // `value` is from a search with `window`, and so only an upper bound if it is not above alpha.
  void record(Faces allowed, int value, Window window) {
    for (int face = 0; face < faces_; ++face) {
      if (((allowed >> face) & 1) == 0) continue;
      --awaited_[face];
      most_[face] = std::max(most_[face], value);
      if (value > window.alpha) least_[face] = std::max(least_[face], value);
    }
  }

 private:
  int faces_;
  Window wanted_;
  std::array<int, kMostFaces> least_{};
  std::array<int, kMostFaces> most_{};  // Over the moves searched so far.
  std::array<int, kMostFaces> awaited_{};
  int least_sum_ = 0;
  int most_sum_ = 0;
};

}  // namespace spar
