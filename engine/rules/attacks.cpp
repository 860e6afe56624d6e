#include "engine/rules/attacks.h"

namespace spar {
namespace {

Slider slider_on(int from) noexcept {
  const auto both_ways = [&](Direction direction, Bits occupied) {
    return slide(direction, from, occupied) | slide(opposite(direction), from, occupied);
  };
  Slider slider{.diagonal = both_ways(kNorthEast, 0),
                .anti_diagonal = both_ways(kNorthWest, 0),
                .rank = both_ways(kEast, 0),
                .file = both_ways(kNorth, 0)};
  for (Bits index = 0; index < slider.on_rank.size(); ++index) {
    const Bits files = kFileA * (index << 1);
    const Bits on_file_a = transpose(index << 1);
    slider.on_diagonal[index] = both_ways(kNorthEast, files);
    slider.on_anti_diagonal[index] = both_ways(kNorthWest, files);
    slider.on_rank[index] = both_ways(kEast, files);
    slider.on_file[index_by_rank(on_file_a)] = both_ways(kNorth, on_file_a * kRank1);
  }
  return slider;
}

}  // namespace

// Too large for a constant expression, so no other global may be initialised from it.
const std::array<Slider, kSquares> kSliders = []() noexcept {
  std::array<Slider, kSquares> sliders;
  for (int from = 0; from < kSquares; ++from) sliders[from] = slider_on(from);
  return sliders;
}();

}  // namespace spar
