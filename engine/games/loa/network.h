// A small neural network that corrects the linear evaluation, with one hidden layer of clipped
// ReLUs in integers. Its inputs are counts, like the terms, and no squares: it learns how they bear
// on each other. tools/loa_network.cpp trains it.
#pragma once

#include <array>
#include <cstdint>

#include "engine/games/loa/network_inputs.h"

namespace spar::loa {

struct alignas(32) Network {
  static constexpr int kUnits = 32;
  static constexpr int kActivationScale = 64;  // An activation of 1.
  static constexpr int kMostActive = 16 * kActivationScale;
  static constexpr int kOutputScale = 16;  // An output weight of one point of score for that.

  // For each pair of inputs, the two weights of each unit.
  std::array<std::array<std::int8_t, std::size_t{2} * kUnits>, kInputs / 2> weights;
  std::array<std::int16_t, kUnits> biases;
  std::array<std::int16_t, kUnits> outputs;

  // Gives the correction in points of score, for the mover.
  using Function = int (*)(const Network&, const Inputs&);

  static int portable(const Network& network, const Inputs& inputs);
  // Its twin for the instruction set in use.
  static Function fastest();
};

extern const Network kNetwork;

}  // namespace spar::loa
