// The expected bytes are those that the crates viriformat 3.0.0 and bulletformat 1.8.0 write.
#include "engine/records/training.h"

#include <fmt/core.h>

#include "engine/base/words.h"
#include "engine/games/registry.h"
#include "engine/search/score.h"
#include "tests/support/catch.h"

namespace spar {
namespace {

constexpr const char* kBusyChess = "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 12";
constexpr const char* kBusyChess960 = "1r2k1r1/8/8/8/4Pp2/8/1P6/RK5R b HAgb e3 0 300";

std::string in_hex(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) text += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  return text;
}

std::string viri_game(const char* game, const char* position, Result result, const char* moves,
                      std::vector<int> scores) {
  const auto board = make_game(find_game(game))->board(position);
  std::string bytes;
  TrainingEncoder(TrainingFormat::kViri, find_game(game)).append_position(*board, 0, result, bytes);
  for (const std::string_view text : split_words(moves)) {
    const int move = board->find_move(text);
    TrainingEncoder::append_move(*board, move, scores.at(board->ply()), bytes);
    board->play(move);
  }
  TrainingEncoder::end_game(bytes);
  return in_hex(bytes);
}

std::string one_position(TrainingFormat format, const char* game, const char* position, int score,
                         Result result) {
  std::string bytes;
  TrainingEncoder(format, find_game(game))
      .append_position(*make_game(find_game(game))->board(position), score, result, bytes);
  return in_hex(bytes);
}

TEST_CASE("A game in viriformat has its castling, en passant and promotions") {
  CHECK(viri_game("chess", kBusyChess, Result::kFirstWins, "exd6 O-O bxa8=N Rxa8 O-O-O",
                  {10, -20, 30, -31990, 31991}) ==
        "9100000018000291568600de0e00000000000000000000002b000c0000000200"
        "e44a0a00fc8f140031ce1e003d0ef67c0480f77c00000000");
  CHECK(viri_game("chess960", kBusyChess960, Result::kDraw, "O-O O-O-O", {5, 6}) ==
        "8302003000000052560680de0e000000000000000000000094002c0100000100"
        "bc8ffbff0180060000000000");
  CHECK_THAT(viri_game("chess", "", Result::kDraw, "e4 e5", {0, kNoScore}),
             EndsWith("3409ff7f00000000"));
}

TEST_CASE("A position in marlinformat is from White's side, and in bulletformat from the mover's") {
  CHECK(one_position(TrainingFormat::kMarlin, "chess960", kBusyChess960, 77, Result::kSecondWins) ==
        "8302003000000052560680de0e000000000000000000000094002c01b3ff0000");
  CHECK(one_position(TrainingFormat::kBullet, "chess960", kBusyChess960, 77, Result::kSecondWins) ==
        "5200000030000283538380db0b00000000000000000000004d00020401000000");
  CHECK(one_position(TrainingFormat::kBullet, "ataxx", "x5o/7/2-1-2/7/o6/5x1/6x o 3 9", -40,
                     Result::kFirstWins) ==
        "004000000000010040100000000400000000004001000000d8ff000109000300");
}

TEST_CASE("Mate scores, checks, captures and promotions are noise to a trainer") {
  const auto noise = [](const char* position, const char* move, int score) {
    const auto board = make_game(find_game("chess"))->board(position);
    return TrainingEncoder(TrainingFormat::kBullet, find_game("chess"))
        .noise_in(*board, board->find_move(move), score);
  };
  CHECK(noise(kBusyChess, "O-O", kMaxEvaluation - 1) == std::nullopt);
  CHECK(noise(kBusyChess, "O-O", kMaxEvaluation) == Noise::kMateScore);
  CHECK(noise(kBusyChess, "O-O", 9 - kWin) == Noise::kMateScore);
  CHECK(noise("4k3/8/8/8/8/8/8/r3K3 w - -", "Ke2", 0) == Noise::kCheck);
  for (const char* move : {"exd6", "b8=N", "Rxh8"})
    CHECK(noise(kBusyChess, move, 0) == Noise::kCapture);
}

TEST_CASE("A format that has no place for a game names one that has") {
  const auto why = [](TrainingFormat format, const char* game) {
    return refusal([&] { return TrainingEncoder(format, find_game(game)); });
  };
  CHECK_THAT(why(TrainingFormat::kViri, "ataxx"), EndsWith("--format bulletformat"));
  CHECK_THAT(why(TrainingFormat::kBullet, "loa"), EndsWith("--format positions"));
}

}  // namespace
}  // namespace spar
