#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "engine/rules/die.h"
#include "engine/search/chance.h"

namespace spar {

struct Window {
  int alpha = -kChanceBound;
  int beta = kChanceBound;
};

// A number for each face, and as many more as fill a vector. Loops over them have no branch.
using PerFace = std::array<int, 8>;

// For each set of faces, all ones in their places.
inline constexpr auto kFaceMasks = [] {
  std::array<PerFace, 1 << kMostFaces> masks{};
  for (Faces faces = 0; faces < masks.size(); ++faces) {
    for (int face = 0; face < kMostFaces; ++face)
      masks[faces][face] = (faces & face_bit(face)) != 0 ? -1 : 0;
  }
  return masks;
}();

inline void raise_to(PerFace& values, Faces faces, int value) {
  const PerFace mask = kFaceMasks[faces];
  for (std::size_t face = 0; face < values.size(); ++face)
    values[face] = std::max(values[face], (value & mask[face]) | (values[face] & ~mask[face]));
}

// What is known so far at a chance node, whose value is the mean over the faces of the best
// move under each. It is Ballard's Star1 with one difference: a move is searched once, and its
// value counts under every face that allows it. The faces must be equally likely.
class FaceBounds {
 public:
  // Under every face, the mover gets at least `floor` without a move.
  FaceBounds(int faces, int floor, Window wanted) : faces_(faces), wanted_(wanted) {
    const PerFace mask = kFaceMasks[face_bit(faces) - 1];
    for (std::size_t face = 0; face < mask.size(); ++face) least_[face] = floor & mask[face];
    most_ = least_;
  }

  // Registers a move that is still to be searched.
  void expect(Faces allowed) { count(allowed, 1); }

  // The node's value, or a bound on it outside the wanted window, once the rest cannot matter.
  [[nodiscard]] std::optional<int> outcome() {
    int least_sum = 0;
    int most_sum = 0;
    for (std::size_t face = 0; face < left_.size(); ++face) {
      least_sum += least_[face];
      most_sum += std::max(most_[face], left_[face] > 0 ? kChanceBound : -kChanceBound);
    }
    least_sum_ = least_sum;
    most_sum_ = most_sum;
    if (most_sum <= wanted_.alpha * faces_) return most_sum / faces_;
    if (least_sum >= wanted_.beta * faces_ || least_sum == most_sum) return least_sum / faces_;
    return std::nullopt;
  }

  // The window for a move, after outcome() has given nothing. Below alpha, the move is no face's
  // best, or the node fails low whatever the other faces give. Above beta, the node fails high.
  [[nodiscard]] Window window_for(Faces allowed) const {
    const PerFace mask = kFaceMasks[allowed];
    int weakest = kChanceBound;
    int needed = (wanted_.beta * faces_) - least_sum_;
    for (std::size_t face = 0; face < mask.size(); ++face) {
      weakest = std::min(weakest, (least_[face] & mask[face]) | (kChanceBound & ~mask[face]));
      needed += least_[face] & mask[face];
    }
    const int faces = std::max(std::popcount(allowed), 1);
    const int fails_low = kChanceBound + (wanted_.alpha * faces_) - most_sum_;
    const int fails_high = (needed + (needed > 0 ? faces - 1 : 0)) / faces;
    return {.alpha = std::max(weakest, fails_low), .beta = std::min(fails_high, kChanceBound)};
  }

  // `value` is from a search with `window`, and so only an upper bound if it is not above alpha.
  void record(Faces allowed, int value, Window window) {
    count(allowed, -1);
    raise_to(most_, allowed, value);
    raise_to(least_, value > window.alpha ? allowed : 0, value);
  }

 private:
  void count(Faces allowed, int moves) {
    const PerFace mask = kFaceMasks[allowed];
    for (std::size_t face = 0; face < mask.size(); ++face) left_[face] += moves & mask[face];
  }

  int faces_;
  Window wanted_;
  PerFace least_{};
  PerFace most_{};  // Over the moves searched so far.
  PerFace left_{};  // The moves that are still to be searched.
  int least_sum_ = 0;
  int most_sum_ = 0;
};

}  // namespace spar
