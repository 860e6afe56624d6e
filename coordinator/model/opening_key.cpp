#include "coordinator/model/opening_key.h"

#include "coordinator/model/fingerprint.h"
#include "engine/rules/turn.h"

namespace spar {
namespace {

// A book has no mirror images, and the game's usual random plies seldom lead to any.
bool has_few_random_lines(const Config& config) {
  const StartFrom& start = config.start_from;
  return start.random_plies > 0 &&
         (start.random_plies < config.game->random_plies || start.random_among > 0);
}

}  // namespace

OpeningKey::OpeningKey(const Config& config)
    : game_(make_game(*config.game, config.rules)),
      has_die_(game_->has_die()),
      meets_mirror_images_(has_few_random_lines(config)) {}

std::uint64_t OpeningKey::operator()(const PlayedGame& played) const {
  if (has_die_) return played.number;
  if (!meets_mirror_images_) return opening_fingerprint(played);
  try {
    const auto board = game_->board(played.position);
    for (std::string_view turns = played.moves; board->ply() < played.opening_plies;)
      board->play(read_turn(*board, take_word(turns)));
    return board->symmetric_hash();
  } catch (const InputError&) {
    // A match does not check every game's legality, and a wrong worker must not end it.
    return opening_fingerprint(played);
  }
}

}  // namespace spar
