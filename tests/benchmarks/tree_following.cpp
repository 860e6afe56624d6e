// Usage: tree_following STORE RUN NODES GAMES
// What a tree of openings is worth to the built-in engine that follows its main moves. Every game
// begins at the start position, and every search gets from a half to one and a half times NODES, so
// that games differ. See grown_tree.sh.
#include <cmath>
#include <future>
#include <span>

#include <fmt/core.h>

#include "coordinator/stats/pairs.h"
#include "coordinator/store/stored_run.h"
#include "engine/rules/turn.h"
#include "engine/search/guide.h"

namespace spar {
namespace {

struct Contest {
  bool follows = false;
  int drawn_plies = 0;  // Up to here, the opponent draws each move from its four best.
};

struct Outcome {
  Pairs pairs{};
  double tree_moves = 0;
};

class Trial {
 public:
  Trial(const std::string& path, const std::string& run, int nodes)
      : store_(path, Store::Access::kRead), run_(store_, find_run(store_, run)), nodes_(nodes) {}

  Outcome play_pairs(const Contest& contest, int pairs) {
    Outcome outcome;
    tree_moves_ = 0;
    for (int pair = 0; pair < pairs; ++pair)
      ++outcome.pairs.at(play(contest, kFirst, pair) + play(contest, kSecond, pair));
    outcome.tree_moves = tree_moves_ / (2.0 * pairs);
    return outcome;
  }

 private:
  [[nodiscard]] std::optional<int> main_move(const Board& board) const {
    TreeMoves moves = moves_however_reached(tree_, position_key(board), board.ply());
    std::erase_if(moves, [](const TreeMove& move) { return !move.is_main; });
    const auto copy = board.clone();
    for (const TreeMove& main : on_board(board, moves)) {
      if (main.turn.starts_with(roll_prefix(board))) return read_turn(*copy, main.turn);
    }
    return std::nullopt;
  }

  int search(const Board& board, Random& random) const {
    const Limit limit{.nodes = (nodes_ / 2) + random.below(nodes_)};
    const std::atomic<bool> never = false;
    return game_->engine(game_->info().tuned_engine(), limit, steady_now)
        ->choose(board, {}, never)
        .move;
  }

  int draw(Board& board, Random& random) const {
    const Opening one_ply{
        .position = board.position_text(), .random_plies = 1, .seed = random.next()};
    return read_turn(board, open_game(*game_, one_ply, guide_).moves);
  }

  int play(const Contest& contest, Side side, int pair) {
    const std::uint64_t seed = derive(pair, side);
    Random random(seed);
    const auto board = game_->board("");
    while (!board->ending().over()) {
      roll_die(*board, seed);
      std::optional<int> move;
      if (board->mover() == side && contest.follows && board->ply() < OpeningTree::kDeepest) {
        move = main_move(*board);
        tree_moves_ += move ? 1 : 0;
      }
      if (board->mover() != side && board->ply() < contest.drawn_plies) move = draw(*board, random);
      board->play(move ? *move : search(*board, random));
    }
    return half_points(board->ending().result, side);
  }

  Store store_;
  StoredRun run_;
  TreeLookup tree_ = run_.tree().moves_from;
  std::unique_ptr<Game> game_ = run_.game();
  Guide guide_{.among = 4, .weights = game_->info().tuned_engine().weights};
  int nodes_;
  int tree_moves_ = 0;
};

void measure(std::span<char*> words) {
  const auto start = [&](Contest contest) {
    return std::async(std::launch::async, [=] {
      return Trial(words[1], words[2], std::stoi(words[3]))
          .play_pairs(contest, std::stoi(words[4]) / 2);
    });
  };
  for (const int drawn_plies : {0, 8}) {
    std::array outcomes = {start({true, drawn_plies}), start({false, drawn_plies})};
    const Outcome with = outcomes[0].get();
    const Strength one = strength(with.pairs);
    const Strength other = strength(outcomes[1].get().pairs);
    fmt::print(
        "{} drawn plies: {:+.0f} ± {:.0f} Elo with the tree ({:.1f} moves a game), {:+.0f} ± "
        "{:.0f} "
        "without; a gain of {:+.0f} ± {:.0f}\n",
        drawn_plies, one.elo.value_or(NAN), one.elo95.value_or(NAN), with.tree_moves,
        other.elo.value_or(NAN), other.elo95.value_or(NAN),
        one.elo.value_or(NAN) - other.elo.value_or(NAN),
        std::hypot(one.elo95.value_or(NAN), other.elo95.value_or(NAN)));
  }
}

}  // namespace
}  // namespace spar

int main(int count, char** words) {  // NOLINT(*-exception-escape)
  if (count != 5) return 2;
  spar::measure({words, 5});
}
