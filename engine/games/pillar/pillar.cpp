#include "engine/games/pillar/pillar.h"

#include "engine/games/pillar/terms.h"
#include "engine/search/game_of.h"
#include "tuned/pillar-dice-6.h"
#include "tuned/pillar-dice.h"
#include "tuned/pillar.h"

namespace spar::pillar {
namespace {

constexpr auto kPieces = [] {
  std::array<Symbol, kChessPieces.size() + 1> pieces{};
  *std::ranges::copy(kChessPieces, pieces.begin()).out = {'H', "helgi, a queen and knight in one",
                                                          "★"};
  return pieces;
}();

constexpr auto kFaces = std::to_array<Symbol>({
    {'P', "only pawns move", "♟"},
    {'N', "pawns and knights move", "♞"},
    {'B', "pawns, knights and bishops move", "♝"},
    {'X', "a missed turn", "✕"},
    {'R', "anything up to a rook moves", "♜"},
    {'Q', "anything but the king moves", "♛"},
    {'K', "anything moves", "♚"},
});

template <std::uint8_t kSize, bool kHasCheck>
std::unique_ptr<Game> make(const GameInfo& info, const RuleValues& values) {
  const Variant variant{
      .size = kSize, .has_check = kHasCheck, .has_die = !kHasCheck && values.at("die") == "true"};
  return std::make_unique<GameOf<Rules, Evaluator>>(info, Rules(variant, max_plies_of(values)));
}

constexpr std::string_view kHowToPlay =
    "Checkmate as in chess, but nothing leaves the board. Lift any number of pieces from the top "
    "of a tower, move them as the top one moves, and put them on whatever stands there, yours or "
    "the enemy's, except a king. A tower belongs to its top piece.";

constexpr std::string_view kHowToPlayWithDie =
    "Cover the enemy king; there is no check. Lift any number of pieces from the top of a tower, "
    "move them as the top one moves in chess, and put them on whatever stands there. A tower "
    "belongs to its top piece, and may move if that ranks no higher than the die.";

}  // namespace

GameInfo pillar_info() {
  return {.name = "pillar",
          .title = "Pillar chess",
          .rules_source = "published rules (Latypov, Gavrilov; as codified in Tavreli)",
          .presentation = {.how_to_play = kHowToPlay, .pieces = kPieces},
          .rules = {max_plies_option("400")},
          .weights = weight_info(8),
          .tuned = tuned::kPillar,
          .search = {{kQuiescencePlies, 4},
                     {kReverseFutilityMargin, 115},
                     {kSureMoves, 5},
                     {kSecondKillerMerit, 170},
                     {kGainRate, 120}},
          .random_plies = 6,
          .bench_depth = 4,
          .make = make<8, true>};
}

GameInfo pillar_dice_info() {
  return {
      .name = "pillar-dice",
      .title = "Probabilistic pillar chess",
      .rules_source = "published core (Khaidarov, Latypov, Gavrilov), with some choices of ours",
      .presentation = {.how_to_play = kHowToPlayWithDie, .pieces = kPieces, .faces = kFaces},
      .rules = {{.name = "die",
                 .meaning = "without it every tower may move on every turn",
                 .usual = "true",
                 .choices = {"true", "false"}},
                max_plies_option("400")},
      .weights = weight_info(8),
      .tuned = tuned::kPillarDice,
      .search = {{kQuiescencePlies, 2}},
      .random_plies = 6,
      .luck_worth = 3.3,
      .bench_depth = 3,
      .make = make<8, false>};
}

GameInfo pillar_dice_6_info() {
  GameInfo info = pillar_dice_info();
  info.name = "pillar-dice-6";
  info.title = "Probabilistic pillar chess, 6x6";
  info.presentation.table_square = [](int square) {
    const int file = file_of(square);
    return file < 6 ? square_at(std::min(file, 5 - file), rank_of(square)) : square;
  };
  info.weights = weight_info(6);
  info.tuned = tuned::kPillarDice6;
  info.luck_worth = 4;
  info.make = make<6, false>;
  return info;
}

}  // namespace spar::pillar
