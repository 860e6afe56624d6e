#include "coordinator/store/packing.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <stdexcept>

#include <google/protobuf/wire_format_lite.h>

#include "engine/rules/squares.h"

namespace spar {
namespace {

using Wire = google::protobuf::internal::WireFormatLite;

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

std::string pack_scores(std::span<const int> scores) {
  constexpr std::size_t kLongestVarint = 5;
  std::vector<std::uint8_t> bytes(kLongestVarint * scores.size());
  std::uint8_t* end = bytes.data();
  for (std::size_t i = 0; i < scores.size(); ++i)
    end = Wire::WriteSInt32NoTagToArray(scores[i] - (i >= 2 ? scores[i - 2] : 0), end);
  return {bytes.data(), end};
}

std::vector<int> unpack_scores(std::string_view packed) {
  const std::vector<std::uint8_t> bytes(packed.begin(), packed.end());
  google::protobuf::io::CodedInputStream input(bytes.data(), static_cast<int>(bytes.size()));
  std::vector<int> scores;
  scores.reserve(bytes.size());
  for (std::uint32_t zigzag = 0; !input.ExpectAtEnd();) {
    const bool is_read = input.ReadVarint32(&zigzag);
    const std::int64_t value = std::int64_t{Wire::ZigZagDecode32(zigzag)} +
                               (scores.size() >= 2 ? scores[scores.size() - 2] : 0);
    if (!is_read || std::abs(value) > kLargestPacked)
      throw std::runtime_error("a stored game is damaged");
    scores.push_back(static_cast<int>(value));
  }
  return scores;
}

}  // namespace spar
