// The dice search as the textbook has it, for tests and benchmarks to hold the real one against.
#pragma once

#include <algorithm>
#include <map>

#include "engine/games/registry.h"
#include "engine/rules/opening.h"
#include "engine/rules/turn.h"
#include "engine/search/dice_search.h"

namespace spar {

// Every move under every face, with no pruning, table or ordering. A move that several faces allow
// is searched once, or even two plies would take millions of nodes.
template <class R, class K>
struct Expectiminimax {
  R rules;
  K evaluator;
  SearchConstants constants{};

  std::int64_t nodes = 0;

  int after(const R::State& state, R::Move move, int depth, int ply = 0) {
    ++nodes;
    const auto next = rules.play(state, move);
    if (const Ending ending = rules.ending(next); ending.over()) {
      return (half_points(ending.result, state.mover) - 1) * (kCertain + std::max(depth, 0));
    }
    return -before_roll(next, depth - 1, ply + 1);
  }

  int before_roll(const R::State& state, int depth, int ply) {
    if (depth > 0 && is_forced<K>(state)) {
      typename R::Moves all;
      R::all_moves(state, all);
      depth += forced_extension(constants, all.size(), ply, depth);
    }
    const bool must_move = depth > 0 || (depth > -constants[kForcedPlies] && is_forced<K>(state));
    const int floor = must_move ? -kChanceBound : chance_of(evaluator.evaluate(state).score());
    std::map<std::string, int> known;
    int sum = 0;
    for (int face = 0; face < std::ssize(rules.die()); ++face) {
      typename R::Moves moves;
      if (must_move) {
        legal_moves(rules, state, face, moves);
      } else if (depth > -constants[kQuiescencePlies]) {
        K::forcing_moves(state, moves);
        moves.keep_if([&](auto move) { return (R::faces_of(state, move) & face_bit(face)) != 0; });
      }

      int best = floor;
      for (const auto move : moves) {
        const auto [entry, is_new] = known.try_emplace(R::move_text(state, move));
        if (is_new) entry->second = after(state, move, depth, ply);
        best = std::max(best, entry->second);
      }
      sum += best;
    }
    return sum / static_cast<int>(rules.die().size());
  }
};

struct Searched {
  int value = -kChanceBound;
  std::int64_t nodes = 0;
};

// One position of a dice game, searched both ways.
template <class R, class K>
class DiceTrial {
 public:
  // The position is `plies` into the random game of `seed`, with the die rolled.
  DiceTrial(const R& rules, std::string_view game, int plies, std::uint64_t seed)
      : rules_(rules),
        setting_(find_game(game).tuned_engine()),
        board_(rules, rules.parse_position(open_game(*make_game(find_game(game)),
                                                     {.random_plies = plies, .seed = seed})
                                               .board->position_text())) {
    // Under a face with a choice, as the search does not look deep for a forced move.
    roll_die(board_, seed);
    for (int face = 0; board_.legal_count() < 2 && face < std::ssize(rules.die()); ++face)
      board_.roll(face);
  }

  [[nodiscard]] Searched plain(int depth) const {
    Expectiminimax<R, K> search{rules_, K(setting_.weights), setting_.search};
    Searched searched;
    for (const auto move : board_.moves()) {
      searched.value = std::max(searched.value, search.after(board_.state(), move, depth));
    }
    searched.nodes = search.nodes;
    return searched;
  }

  // Lowers `depth` to the one reached, as the search stops early for a forced move or a win.
  [[nodiscard]] Searched pruned(int& depth) const {
    DiceSearch<R, K, Portable> search(rules_, setting_, {.depth = depth}, steady_now);
    const std::atomic<bool> never = false;
    const SearchResult choice = search.choose(board_, {}, never);
    depth = choice.depth;
    return {.value = search.value(), .nodes = choice.nodes};
  }

 private:
  R rules_;
  BuiltIn setting_;
  BoardOf<R> board_;
};

}  // namespace spar
