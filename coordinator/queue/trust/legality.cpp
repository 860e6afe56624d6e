#include "coordinator/queue/trust/legality.h"

#include <fmt/core.h>

#include "engine/base/words.h"
#include "engine/games/chess/endgame.h"
#include "engine/rules/turn.h"

namespace spar {
namespace {

// For a game that its rules would go on with.
bool may_end_early(const PlayedGame& played, const Board& board, const Config& config) {
  if (played.ending == kByTablebase) return chess::is_in_tablebases(board, config.tablebases);
  if (played.ending == kByResignation) return config.resign && played.result != Result::kDraw;
  if (played.ending == kByAgreement) return config.draw && played.result == Result::kDraw;
  if (is_fault(played.ending)) return !config.is_repeatable();
  return !config.game->has_rules;
}

}  // namespace

std::optional<std::string> flaw_in(const PlayedGame& played, const Opening& opening,
                                   const Config& config, const Game& game, bool redraws) {
  if (played.luck != 0 && config.judge_nodes == 0) return "has luck that nobody was to judge";
  Opening known = opening;
  if (!redraws) known.random_plies = 0;
  const auto [board, opening_moves] = open_game(game, known, config.guide());
  // The random plies may have ended the game.
  const std::int64_t opening_plies =
      redraws ? board->ply()
              : std::min<std::int64_t>(board->ply() + opening.random_plies, played.plies());
  std::string_view rest = played.moves;
  if (played.opening_plies != opening_plies || !rest.starts_with(opening_moves))
    return "has another opening than it was given";
  rest.remove_prefix(opening_moves.size());
  try {
    for (std::string_view turn = take_word(rest); !turn.empty(); turn = take_word(rest)) {
      if (board->ply() >= played.opening_plies &&
          chess::is_in_tablebases(*board, config.tablebases))
        return fmt::format("goes on after the tablebases decide it, at ply {}", board->ply());
      roll_die(*board, opening.seed);
      const int face = board->face();
      const int move = read_turn(*board, turn);
      if (board->face() != face)
        return fmt::format("has the wrong roll at ply {}", board->ply() + 1);
      board->play(move);
    }
  } catch (const InputError& error) {
    return fmt::format("breaks the rules at ply {}: {}", board->ply() + 1, error.what());
  }

  // The engines of an external game are asked before its ply cap applies.
  const Ending ending = game.info().has_rules ? board->ending() : Ending();
  if (ending.over() ? ending.result == played.result && ending.cause == played.ending
                    : may_end_early(played, *board, config))
    return std::nullopt;
  return fmt::format("does not end {} by {}", result_text(played.result), played.ending);
}

}  // namespace spar
