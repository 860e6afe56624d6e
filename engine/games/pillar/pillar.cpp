#include "engine/games/pillar/pillar.h"

#include <fmt/core.h>

#include "engine/games/pillar/terms.h"
#include "engine/search/game_of.h"
#include "tuned/pillar-dice-6.h"
#include "tuned/pillar-dice.h"
#include "tuned/pillar.h"

namespace spar::pillar {
namespace {

constexpr auto kPieces = std::to_array<Symbol>({
    {'P', "pawn", "♟",
     "steps forward onto an empty square or your own tower, or diagonally forward onto an enemy "
     "tower"},
    kKnightSymbol,
    kBishopSymbol,
    kRookSymbol,
    kQueenSymbol,
    {'K', "king", "♚", "steps one square in any direction, and your own pieces never cover it"},
    {'H', "helgi", "★", "moves as a queen or a knight"},
});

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

constexpr std::string_view kMateWins =
    "A king that the enemy could land on is in check. No move may leave your own in check, and "
    "you win by checkmate: a check that the enemy cannot end. Having no move while not in check "
    "is a draw, as is a position that comes up three times.";

constexpr std::string_view kCoveringWins =
    "You win by landing on the enemy king. Nothing warns you when yours is attacked. Each turn "
    "starts with a roll of the die. A tower may move if its top piece ranks no higher than the "
    "face, in the order pawn, knight, bishop, rook, queen or helgi, king. If none can, you "
    "pass.";

constexpr std::string_view kLargeBoard =
    "A pawn that has never moved may step two squares, but an enemy pawn may then take it at "
    "once as if it had stepped one. To castle, move your king two squares towards a rook, which "
    "hops over it; neither may have moved or be covered, and the way must be empty.";

constexpr std::string_view kSmallBoard = "There are no bishops, and their face is a missed turn.";

std::string how_to_play(std::string_view goal, std::string_view board) {
  return fmt::format(
      "{}\n"
      "White begins, and nothing ever leaves the board. Pieces on one square make a tower, which "
      "belongs to its top piece. Lift any number of pieces from the top of one of yours, move "
      "them as the top one moves, and put them on whatever stands there, yours or the enemy's. "
      "What stays behind is free again. A pawn on top in the far row becomes the piece that began "
      "behind it, and the king's pawn a helgi, until it is covered.\n"
      "{}",
      goal, board);
}

}  // namespace

GameInfo pillar_info() {
  static const std::string kHowToPlay = how_to_play(kMateWins, kLargeBoard);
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
  static const std::string kHowToPlay = how_to_play(kCoveringWins, kLargeBoard);
  return {
      .name = "pillar-dice",
      .title = "Probabilistic pillar chess",
      .rules_source = "published core (Khaidarov, Latypov, Gavrilov), with some choices of ours",
      .presentation = {.how_to_play = kHowToPlay, .pieces = kPieces, .faces = kFaces},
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
  static const std::string kHowToPlay = how_to_play(kCoveringWins, kSmallBoard);
  info.presentation.how_to_play = kHowToPlay;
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
