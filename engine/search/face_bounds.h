#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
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
  FaceBounds(int faces, int floor, Window wanted)
      : least_(mask_of(face_bit(faces) - 1) & lanes_of(floor)),
        most_(least_),
        faces_(faces),
        wanted_(wanted) {}

  // Registers a move that is still to be searched.
  void expect(Faces allowed) { left_ -= mask_of(allowed); }

  // The faces for which none is expected.
  [[nodiscard]] Faces without_moves() const {
    return static_cast<Faces>(sum_of(kBits & (left_ == 0))) & (face_bit(faces_) - 1);
  }

  // The node's value, or a bound on it outside the wanted window, once the rest cannot matter.
  [[nodiscard]] std::optional<int> outcome() {
    least_sum_ = sum_of(least_);
    most_sum_ = sum_of(left_ > 0 ? lanes_of(kChanceBound) : most_);
    if (most_sum_ <= wanted_.alpha * faces_) return most_sum_ / faces_;
    if (least_sum_ >= wanted_.beta * faces_ || least_sum_ == most_sum_) return least_sum_ / faces_;
    return std::nullopt;
  }

  // The window for a move, after outcome() has given nothing. Below alpha, the move is no face's
  // best, or the node fails low whatever the other faces give. Above beta, the node fails high.
  [[nodiscard]] Window window_for(Faces allowed) const {
    const PerFace mask = mask_of(allowed);
    const int weakest = least_of(mask != 0 ? least_ : lanes_of(kChanceBound));
    const int needed = (wanted_.beta * faces_) - sum_of(least_ & ~mask);
    const int faces = std::max(std::popcount(allowed), 1);
    const int fails_low = kChanceBound + (wanted_.alpha * faces_) - most_sum_;
    const int fails_high = (needed + (needed > 0 ? faces - 1 : 0)) / faces;
    return {.alpha = std::max(weakest, fails_low), .beta = std::min(fails_high, kChanceBound)};
  }

  // `value` is from a search with `window`, and so only an upper bound if it is not above alpha.
  void record(Faces allowed, int value, Window window) {
    const PerFace mask = mask_of(allowed);
    const PerFace values = lanes_of(value);
    left_ += mask;
    most_ = (mask & (values > most_)) != 0 ? values : most_;
    if (value > window.alpha) least_ = (mask & (values > least_)) != 0 ? values : least_;
  }

 private:
  // A number for each face, and as many more as fill a vector.
  using PerFace [[gnu::vector_size(16)]] = std::int16_t;

  static constexpr PerFace kBits = {1, 2, 4, 8, 16, 32};

  static PerFace lanes_of(int value) { return PerFace{} + static_cast<std::int16_t>(value); }

  // -1 in the places of those faces.
  static PerFace mask_of(Faces faces) { return (kBits & lanes_of(static_cast<int>(faces))) > 0; }

  static int sum_of(PerFace values) {
    using Wide [[gnu::vector_size(16)]] = std::int32_t;
    const auto pairs = std::bit_cast<Wide>(values);
    Wide sums = (pairs >> 16) + ((pairs << 16) >> 16);
    sums += __builtin_shufflevector(sums, sums, 2, 3, 0, 1);
    return sums[0] + sums[1];
  }

  static int least_of(PerFace values) {
    const auto lower_to = [&](PerFace others) { values = others < values ? others : values; };
    lower_to(__builtin_shufflevector(values, values, 4, 5, 6, 7, 0, 1, 2, 3));
    lower_to(__builtin_shufflevector(values, values, 2, 3, 0, 1, 6, 7, 4, 5));
    return std::min(values[0], values[1]);
  }

  PerFace least_;
  PerFace most_;    // Over the moves searched so far.
  PerFace left_{};  // The moves that are still to be searched.
  int faces_;
  Window wanted_;
  int least_sum_ = 0;
  int most_sum_ = 0;
};

}  // namespace spar
