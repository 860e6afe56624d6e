#include "engine/games/loa/network.h"

#include <algorithm>
#include <cstring>

#include "engine/base/instruction_set.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace spar::loa {
namespace {

using Sums = std::array<std::int16_t, Network::kUnits>;

[[gnu::always_inline]] inline int output_of(const Network& network, const Sums& sums) {
  int output = 0;
  for (int unit = 0; unit < Network::kUnits; ++unit) {
    const std::int16_t active =
        std::min<std::int16_t>(std::max<std::int16_t>(sums[unit], 0), Network::kMostActive);
    output += active * network.outputs[unit];
  }
  return output / (Network::kActivationScale * Network::kOutputScale);
}

#ifdef __x86_64__
// No compiler finds the instruction that multiplies two inputs by their weights and adds them.
// NOLINTBEGIN(portability-simd-intrinsics)
[[gnu::target("avx2")]] int with_avx2(const Network& network, const Inputs& inputs) {
  static_assert(sizeof(Sums) == 2 * sizeof(__m256i));
  Sums sums;
  __m256i low;
  __m256i high;
  std::memcpy(&low, network.biases.data(), sizeof low);
  std::memcpy(&high, &network.biases[Network::kUnits / 2], sizeof high);
#pragma GCC unroll 4
  for (std::size_t pair = 0; pair < network.weights.size(); ++pair) {
    std::int16_t both = 0;
    std::memcpy(&both, &inputs[2 * pair], sizeof both);
    __m256i weights;
    std::memcpy(&weights, network.weights[pair].data(), sizeof weights);
    low = _mm256_add_epi16(low, _mm256_maddubs_epi16(_mm256_set1_epi16(both), weights));
    std::memcpy(&weights, &network.weights[pair][Network::kUnits], sizeof weights);
    high = _mm256_add_epi16(high, _mm256_maddubs_epi16(_mm256_set1_epi16(both), weights));
  }
  std::memcpy(sums.data(), &low, sizeof low);
  std::memcpy(&sums[Network::kUnits / 2], &high, sizeof high);
  return output_of(network, sums);
}
// NOLINTEND(portability-simd-intrinsics)
#endif

}  // namespace

constinit const Network kNetwork = {
#include "engine/games/loa/network.inc"
};

int Network::portable(const Network& network, const Inputs& inputs) {
  Sums sums = network.biases;
  for (std::size_t pair = 0; pair < network.weights.size(); ++pair) {
    const auto& weights = network.weights[pair];
    for (std::size_t unit = 0; unit < sums.size(); ++unit) {
      sums[unit] = static_cast<std::int16_t>(sums[unit] + (inputs[2 * pair] * weights[2 * unit]) +
                                             (inputs[(2 * pair) + 1] * weights[(2 * unit) + 1]));
    }
  }
  return output_of(network, sums);
}

Network::Function Network::fastest() {
#ifdef __x86_64__
  if (instruction_set() == Avx2::kName) return with_avx2;
#endif
  return portable;
}

}  // namespace spar::loa
