#include "coordinator/store/packing.h"

#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <stdexcept>

#include "engine/game/squares.h"

namespace spar {
namespace {

// The 16 bits of a packed move: 1, whether a space follows, the separator (2), from (6), to (6).
constexpr unsigned kPacked = 0x8000;
constexpr unsigned kSpaceFollows = 0x4000;
constexpr std::array<std::string_view, 4> kSeparators = {"-", "x", ":", ""};

// Takes two squares off the front of `text`, if it begins with them.
std::optional<unsigned> take_move(std::string_view& text) {
  const auto from = parse_square(text.substr(0, 2));
  if (!from) return std::nullopt;
  unsigned separator = 0;
  while (!text.substr(2).starts_with(kSeparators[separator])) ++separator;
  const std::size_t middle = 2 + kSeparators[separator].size();
  const auto to = parse_square(text.substr(middle, 2));
  if (!to) return std::nullopt;

  text.remove_prefix(middle + 2);
  const bool space_follows = text.starts_with(' ');
  if (space_follows) text.remove_prefix(1);
  return kPacked | (space_follows ? kSpaceFollows : 0) | (separator << 12) | (*from << 6) | *to;
}

unsigned take_byte(std::string_view& packed) {
  if (packed.empty()) throw std::runtime_error("a stored game is damaged");
  const auto byte = static_cast<unsigned char>(packed[0]);
  packed.remove_prefix(1);
  return byte;
}

}  // namespace

std::string pack_moves(std::string_view moves) {
  std::string packed;
  packed.reserve(moves.size());
  while (!moves.empty()) {
    if (const auto move = take_move(moves)) {
      packed += static_cast<char>(*move >> 8);
      packed += static_cast<char>(*move);
    } else {
      packed += static_cast<char>(take_byte(moves));
    }
  }
  return packed;
}

std::string unpack_moves(std::string_view packed) {
  std::string moves;
  moves.reserve(3 * packed.size());
  while (!packed.empty()) {
    const unsigned first = take_byte(packed);
    if ((first << 8) < kPacked) {
      moves += static_cast<char>(first);
      continue;
    }
    const unsigned move = (first << 8) | take_byte(packed);
    moves += square_text(static_cast<int>((move >> 6) & 63));
    moves += kSeparators[(move >> 12) & 3];
    moves += square_text(static_cast<int>(move & 63));
    if ((move & kSpaceFollows) != 0) moves += ' ';
  }
  return moves;
}

// Zigzag varints, as in Protocol Buffers.
std::string pack_scores(std::span<const int> scores) {
  std::string packed;
  packed.reserve(2 * scores.size());
  for (std::size_t i = 0; i < scores.size(); ++i) {
    const int change = scores[i] - (i >= 2 ? scores[i - 2] : 0);
    auto rest = static_cast<unsigned>(change < 0 ? (-2 * change) - 1 : 2 * change);
    for (; rest >= 0x80; rest >>= 7) packed += static_cast<char>(rest | 0x80);
    packed += static_cast<char>(rest);
  }
  return packed;
}

std::vector<int> unpack_scores(std::string_view packed) {
  constexpr int kMostBits = 28;
  std::vector<int> scores;
  scores.reserve(packed.size());
  while (!packed.empty()) {
    unsigned zigzag = 0;
    for (unsigned shift = 0, byte = 0x80; byte >= 0x80 && shift < kMostBits; shift += 7) {
      byte = take_byte(packed);
      zigzag |= (byte & 0x7f) << shift;
    }
    const int half = static_cast<int>(zigzag / 2);
    const int change = zigzag % 2 == 1 ? -half - 1 : half;
    const int value = change + (scores.size() >= 2 ? scores[scores.size() - 2] : 0);
    if (std::abs(value) > kLargestPacked) throw std::runtime_error("a stored game is damaged");
    scores.push_back(value);
  }
  return scores;
}

}  // namespace spar
