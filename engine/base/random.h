// Hashing and random numbers that are the same everywhere. The standard distributions differ
// between libraries, so nothing that reaches a game may use them.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace spar {

inline constexpr std::uint64_t kGoldenGamma = 0x9e3779b97f4a7c15;

// The SplitMix64 finaliser: a bijection in which every input bit reaches every output bit.
constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

// An independent seed for each index under `seed`; chained, it hashes a sequence.
constexpr std::uint64_t derive(std::uint64_t seed, std::uint64_t index) {
  return scramble(scramble(seed + kGoldenGamma) + index);
}

constexpr std::uint64_t derive(std::uint64_t seed, std::string_view text) {
  constexpr std::uint64_t kFnvPrime = 0x100000001b3;
  std::uint64_t hash = text.size();
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * kFnvPrime;
  return derive(seed, hash);
}

// A hash of arrays of words. No word waits for another, so the processor overlaps them.
template <class... Arrays>
constexpr std::uint64_t hash_words(const Arrays&... arrays) {
  std::uint64_t hash = 0;
  std::uint64_t salt = 0;
  const auto add = [&](const auto& words) {
    for (const std::uint64_t word : words) hash ^= scramble(word + (salt += kGoldenGamma));
  };
  (add(arrays), ...);
  return hash;
}

class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t next() { return scramble(state_ += kGoldenGamma); }

  // Uniform on [0, bound). The bias of the remainder is under 2^-32.
  constexpr int below(int bound) {
    if (bound <= 0) throw std::logic_error("there is nothing to draw from");
    return static_cast<int>(next() % static_cast<std::uint64_t>(bound));
  }

  // Uniform on [0, 1), and exact.
  constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

 private:
  std::uint64_t state_;
};

}  // namespace spar
