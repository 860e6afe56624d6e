#pragma once

#include <concepts>

#include "engine/rules/limit.h"
#include "engine/rules/rules.h"
#include "engine/search/score.h"

namespace spar {

inline constexpr int kMoveSlots = 64 * 64;
// No line of a search is longer, with its quiescence search.
inline constexpr int kMaxPly = kMaxDepth + 20;

// What an Evaluator finds in one position. It is one object so that its parts can share work.
template <class O, class R>
concept Evaluation = requires(const O evaluation, R::Move move, R::Moves moves) {
  // The static evaluation.
  { evaluation.score() } -> std::same_as<int>;
  // The quiescence search tries these, in this order.
  { evaluation.forcing_moves(moves) };
  // A score for move ordering, under 6 times kMaxHistory in size.
  { evaluation.move_scorer()(move) } -> std::same_as<int>;
};

// A game's evaluation function, and its hints for the search. An object holds one set of
// weights, and whatever it likes to cache about them. If a move that wins at once is nearly always
// among its forcing moves, it may set `kWinsAreForcing`, so that a shorter win is found sooner.
// With `keep_answers(state, moves)`, it may drop those moves of a forced turn that lose at once.
template <class K, class R>
concept Evaluator = Rules<R> && std::constructible_from<K, const Weights&> &&
                    requires(K evaluator, const R::State state, R::Move move, R::Moves moves,
                             TermCounts counts, int ply) {
                      // It is valid until the next call, and while the state lasts. Beyond ply 0,
                      // the state must follow by a move from the last one that was given for the
                      // ply before.
                      { evaluator.evaluate(state, ply) } -> Evaluation<R>;
                      // The same where no score is wanted.
                      { evaluator.survey(state, ply) } -> Evaluation<R>;
                      // For fitting, these need no weights.
                      { K::count_terms(state, counts) };
                      { K::forcing_moves(state, moves) };

                      // The move's index in the history table, below kMoveSlots.
                      { move.slot() } -> std::same_as<int>;
                    };

// One that may spare work on a score outside a range.
template <class K, class R>
concept LazyEvaluator = requires(K evaluator, const R::State state, int ply, ScoreRange wanted) {
  { evaluator.evaluate(state, ply, wanted) } -> Evaluation<R>;
};

// One with turns in which the mover may not stand pat: in check, or bound to capture.
template <class K, class State>
concept HasForcedTurns = requires(const State state) {
  { K::is_forced(state) } -> std::same_as<bool>;
};

template <class K, class State>
bool is_forced(const State& state) {
  if constexpr (HasForcedTurns<K, State>) return K::is_forced(state);
  return false;
}

}  // namespace spar
