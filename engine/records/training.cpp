#include "engine/records/training.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <limits>

#include <fmt/core.h>

#include "engine/base/input_error.h"
#include "engine/games/ataxx/rules.h"
#include "engine/games/chess/rules.h"
#include "engine/rules/board_of.h"
#include "engine/search/score.h"

namespace spar {
namespace {

static_assert(std::endian::native == std::endian::little, "the formats are written from memory");

// The occupied squares, and then a nibble for each of them, from a1 on.
struct PackedPieces {
  Bits occupied = 0;
  std::array<std::uint8_t, 16> nibbles{};
};

struct MarlinRecord {
  PackedPieces pieces;
  std::uint8_t mover_and_en_passant = 0;
  std::uint8_t quiet_plies = 0;
  std::uint16_t move_number = 0;
  std::int16_t score = 0;
  std::uint8_t result = 0;
  std::uint8_t spare = 0;
};

struct BulletRecord {
  PackedPieces pieces;
  std::int16_t score = 0;
  std::uint8_t result = 0;
  std::uint8_t own_king = 0;
  std::uint8_t enemy_king = 0;  // As the enemy sees the board.
  std::array<std::uint8_t, 3> spare{};
};

struct AtaxxRecord {
  std::array<Bits, 3> own_enemy_gaps{};  // With seven bits for a rank.
  std::int16_t score = 0;
  std::uint8_t result = 0;
  std::uint8_t mover = 0;
  std::uint16_t move_number = 0;
  std::uint8_t quiet_plies = 0;
  std::uint8_t spare = 0;
};

static_assert(sizeof(MarlinRecord) == kPositionBytes && sizeof(BulletRecord) == kPositionBytes &&
              sizeof(AtaxxRecord) == kPositionBytes);

template <class Record>
void append_record(const Record& record, std::string& bytes) {
  const auto raw = std::bit_cast<std::array<char, sizeof(Record)>>(record);
  bytes.append(raw.data(), raw.size());
}

template <class Field>
Field saturated(int value) {
  return static_cast<Field>(std::min<int>(value, std::numeric_limits<Field>::max()));
}

// As `viewer` sees them, from rank 1. Those of `marked` get the kind of a rook that may castle.
PackedPieces pack_pieces(const chess::State& state, Side viewer, Bits marked) {
  constexpr int kCastlingRook = 6;
  constexpr int kEnemy = 8;
  const int flip = viewer == kFirst ? 0 : 56;
  PackedPieces packed{.occupied = flip == 0 ? state.occupied() : flip_ranks(state.occupied())};
  std::array<std::uint8_t, kSquares> kinds{};
  for (std::uint8_t kind = chess::kKnight; kind < chess::kKinds; ++kind) {
    for (const int square : SquaresOf(state.kinds[kind])) kinds[square] = kind;
  }
  for (const int square : SquaresOf(marked)) kinds[square] = kCastlingRook;
  int index = 0;
  for (const int seen : SquaresOf(packed.occupied)) {
    const int piece = kinds[seen ^ flip] | (has(state.sides[viewer], seen ^ flip) ? 0 : kEnemy);
    packed.nibbles[index / 2] |= static_cast<std::uint8_t>(piece << (4 * (index % 2)));
    ++index;
  }
  return packed;
}

MarlinRecord marlin_record(const chess::State& state, int score, Result result) {
  // Without a square, that is 64.
  const int en_passant = std::countr_zero(state.en_passant);
  return {.pieces = pack_pieces(state, kFirst, state.castling),
          .mover_and_en_passant = static_cast<std::uint8_t>((state.mover << 7) | en_passant),
          .quiet_plies = saturated<std::uint8_t>(state.quiet_plies),
          .move_number = saturated<std::uint16_t>(state.move_number),
          .score = static_cast<std::int16_t>(state.mover == kFirst ? score : -score),
          .result = static_cast<std::uint8_t>(half_points(result, kFirst))};
}

BulletRecord bullet_record(const chess::State& state, int score, Result result) {
  const auto king = [&](Side side) {
    return static_cast<std::uint8_t>(state.king(side) ^ (side == kFirst ? 0 : 56));
  };
  return {.pieces = pack_pieces(state, state.mover, 0),
          .score = static_cast<std::int16_t>(score),
          .result = static_cast<std::uint8_t>(half_points(result, state.mover)),
          .own_king = king(state.mover),
          .enemy_king = king(other(state.mover))};
}

AtaxxRecord ataxx_record(const ataxx::State& state, int score, Result result) {
  const auto narrowed = [](Bits set) {
    Bits ranks = 0;
    for (int rank = 0; rank < ataxx::kSize; ++rank)
      ranks |= ((set >> (8 * rank)) & kRank1) << (ataxx::kSize * rank);
    return ranks;
  };
  return {.own_enemy_gaps = {narrowed(state.sides[state.mover]),
                             narrowed(state.sides[other(state.mover)]), narrowed(state.gaps)},
          .score = static_cast<std::int16_t>(score),
          .result = static_cast<std::uint8_t>(half_points(result, state.mover)),
          .mover = state.mover,
          .move_number = saturated<std::uint16_t>(state.move_number),
          .quiet_plies = saturated<std::uint8_t>(state.quiet_plies)};
}

// From, to, the piece of a promotion, and the kind of move.
int viri_move(const chess::State& state, chess::Move move) {
  const auto packed = [&](int to, int piece, int kind) {
    return move.from | (to << 6) | (piece << 12) | (kind << 14);
  };
  if (move.promotion != chess::kPawn) return packed(move.to, move.promotion - chess::kKnight, 3);
  if (state.castles(move)) return packed(state.castling_rook(move), 0, 2);
  return packed(move.to, 0, state.captures(move) && has(state.en_passant, move.to) ? 1 : 0);
}

}  // namespace

std::optional<TrainingFormat> training_format(std::string_view name) {
  const auto* found = std::ranges::find(kTrainingFormats, name);
  if (found == kTrainingFormats.end()) return std::nullopt;
  return static_cast<TrainingFormat>(found - kTrainingFormats.begin());
}

TrainingEncoder::TrainingEncoder(TrainingFormat format, const GameInfo& game)
    : format_(format), is_chess_(game.is_chess) {
  const bool is_ataxx = game.name == "ataxx";
  if (is_chess_ || (is_ataxx && format == TrainingFormat::kBullet)) return;
  const char* text_format = game.has_rules ? "positions" : "jsonl";
  throw InputError(fmt::format("{} has no place for the game {}; use --format {}",
                               kTrainingFormats.at(static_cast<std::size_t>(format)), game.name,
                               is_ataxx ? "bulletformat" : text_format));
}

std::optional<Noise> TrainingEncoder::noise_in(const Board& board, int move, int score) const {
  // A larger score of an external engine, as for a win by its tablebases, was cut down to this.
  if (std::abs(score) >= kMaxEvaluation) return Noise::kMateScore;
  if (!is_chess_) return std::nullopt;
  const auto& chess_board = board_as<chess::Rules>(board);
  if (chess_board.state().checkers() != 0) return Noise::kCheck;
  const chess::Move played = chess_board.moves()[move];
  if (chess_board.state().captures(played) || played.promotion != chess::kPawn)
    return Noise::kCapture;
  return std::nullopt;
}

void TrainingEncoder::append_position(const Board& board, int score, Result result,
                                      std::string& bytes) const {
  if (!is_chess_) {
    append_record(ataxx_record(board_as<ataxx::Rules>(board).state(), score, result), bytes);
  } else if (format_ == TrainingFormat::kBullet) {
    append_record(bullet_record(board_as<chess::Rules>(board).state(), score, result), bytes);
  } else {
    append_record(marlin_record(board_as<chess::Rules>(board).state(), score, result), bytes);
  }
}

void TrainingEncoder::append_move(const Board& board, int move, int score, std::string& bytes) {
  const auto& chess_board = board_as<chess::Rules>(board);
  const int for_white = board.mover() == kFirst ? score : -score;
  append_record(
      static_cast<std::uint16_t>(viri_move(chess_board.state(), chess_board.moves()[move])), bytes);
  append_record(score == kNoScore ? std::numeric_limits<std::int16_t>::max()
                                  : static_cast<std::int16_t>(for_white),
                bytes);
}

}  // namespace spar
