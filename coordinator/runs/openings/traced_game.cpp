#include "coordinator/runs/openings/traced_game.h"

#include "coordinator/model/fingerprint.h"
#include "engine/base/words.h"
#include "engine/rules/opening_tree.h"
#include "engine/rules/turn.h"

namespace spar {

bool Tracer::add(const Board& board, int face) {
  if (board.ply() == 0) {
    traced_.start = position_key(board);
  } else {
    traced_.steps.push_back({.key = position_key(board), .face = face});
    ending_ = board.ending().result;
  }
  return board.ply() < plies_ && !board.ending().over();
}

TracedGame Tracer::finish(PlayedGame played) {
  if (ending_ != Result::kUnfinished && ending_ != played.result) traced_.steps.pop_back();
  traced_.fingerprint = derive(derive(fingerprint(played), played.first), played.second);
  traced_.played = std::move(played);
  return std::move(traced_);
}

TracedGame trace(const Game& game, PlayedGame played, int plies) {
  const auto board = game.board(played.position);
  Tracer tracer(plies);
  std::string_view turns = played.moves;
  for (int face = 0; tracer.add(*board, face) && !turns.empty();) {
    const int move = read_turn(*board, take_word(turns));
    face = board->face();
    board->play(move);
  }
  return tracer.finish(std::move(played));
}

}  // namespace spar
