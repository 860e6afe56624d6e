// The binary formats that trainers of networks read. docs/selfplay.md says whose they are.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/game.h"

namespace spar {

// The first holds whole games, and the others single positions.
enum class TrainingFormat : std::uint8_t { kViri, kMarlin, kBullet };
inline constexpr std::array<std::string_view, 3> kTrainingFormats = {"viriformat", "marlinformat",
                                                                     "bulletformat"};
inline constexpr std::size_t kPositionBytes = 32;

// Nothing if `name` is another format's.
std::optional<TrainingFormat> training_format(std::string_view name);

// Why trainers leave out a position: its score is not that of a quiet evaluation.
enum class Noise : std::uint8_t { kMateScore, kCheck, kCapture };

// Encodes the positions of one game's boards. Scores are the mover's.
class TrainingEncoder {
 public:
  // Throws InputError if the format has no place for the game.
  TrainingEncoder(TrainingFormat format, const GameInfo& game);

  [[nodiscard]] std::optional<Noise> noise_in(const Board& board, int move, int score) const;

  // In viriformat, this is the header of a game.
  void append_position(const Board& board, int score, Result result, std::string& bytes) const;
  // These two are for viriformat. kNoScore becomes a score that trainers filter out.
  static void append_move(const Board& board, int move, int score, std::string& bytes);
  static void end_game(std::string& bytes) { bytes.append(4, '\0'); }

 private:
  TrainingFormat format_;
  bool is_chess_;  // If not, it is Ataxx.
};

}  // namespace spar
