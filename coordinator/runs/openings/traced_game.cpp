#include "coordinator/runs/openings/traced_game.h"

#include "coordinator/model/fingerprint.h"
#include "engine/base/words.h"
#include "engine/rules/opening_tree.h"
#include "engine/rules/turn.h"

namespace spar {

Tracer::Tracer(const Board& start, int plies)
    : traced_{.start = position_key(start)}, plies_(start.ending().over() ? 0 : plies) {
  traced_.steps.reserve(plies_);
}

bool Tracer::wants_more() const {
  return std::ssize(traced_.steps) < plies_ && ending_ == Result::kUnfinished;
}

bool Tracer::add(const Board& after, int face) {
  traced_.steps.push_back({.key = position_key(after), .face = face});
  ending_ = after.ending().result;
  return wants_more();
}

TracedGame Tracer::finish(PlayedGame played) {
  if (ending_ != Result::kUnfinished && ending_ != played.result) traced_.steps.pop_back();
  traced_.fingerprint = derive(derive(fingerprint(played), played.first), played.second);
  traced_.played = std::move(played);
  return std::move(traced_);
}

TracedGame trace(const Game& game, PlayedGame played, int plies) {
  const auto board = game.board(played.position);
  Tracer tracer(*board, plies);
  std::string_view turns = played.moves;
  while (tracer.wants_more() && !turns.empty()) {
    const int move = read_turn(*board, take_word(turns));
    const int face = board->face();
    board->play(move);
    tracer.add(*board, face);
  }
  return tracer.finish(std::move(played));
}

}  // namespace spar
