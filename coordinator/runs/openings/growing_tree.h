#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "coordinator/runs/openings/score_scale.h"
#include "coordinator/runs/openings/tree_moves.h"
#include "coordinator/runs/openings/trial.h"
#include "engine/base/random.h"

namespace spar {

// Decides where the games of a grown tree begin; docs/openings.md gives the method. It works in
// rounds: it absorbs games in order, opens the leaves that have earned it, has their children
// rated, and plans more games. It uses no arithmetic that could differ between machines, and does
// not know how many games there will be, so a longer run goes through the same rounds.
class GrowingTree {
 public:
  // How a game went on from its leaf.
  struct Sequel {
    GameOutcome outcome;
    std::string first_turn;      // That the engine chose.
    std::vector<double> scores;  // Those that it gave on the way, for the first player.
    bool is_repeat = false;
  };

  GrowingTree(const Game& game, const Opening& start, int plies, std::uint64_t seed);

  [[nodiscard]] const OpeningTree& tree() const { return tree_; }

  // The nodes whose scores it needs before it takes another game. The game is not over at any.
  [[nodiscard]] std::span<const int> unrated() const { return unrated_; }
  // For each of those, the first player's score in the engine's own units, if it gave one.
  void rate(std::span<const std::optional<double>> scores);

  [[nodiscard]] std::int64_t absorbed() const { return absorbed_; }
  [[nodiscard]] std::int64_t planned() const { return absorbed_ + std::ssize(plans_); }
  // The node at which a game that is planned and not yet absorbed leaves the tree.
  [[nodiscard]] int end_of(std::int64_t number) const;
  // How many of the `most` random plies that game takes from there.
  [[nodiscard]] int random_plies_of(std::int64_t number, int most) const;
  void absorb(const Sequel& sequel);

  // The last trial that has ended, or null.
  [[nodiscard]] const TreeTrial* confirmed() const { return confirmed_.get(); }
  [[nodiscard]] LineValues values() const;
  // Those that have games. The main ones are those of the last trial. A position that several
  // lines reach has the main line as its own, or else one with many games.
  [[nodiscard]] TreeMoves moves(const LineValues& values, const OpeningNames& names) const;

 private:
  struct Knowledge {
    std::optional<double> score;  // The engine's,
    std::string own_turn;         // and its choice here, once a game has shown that.
    std::int64_t visits = 0;      // Games that were sent through it, to steer by.
    std::int64_t games = 0;       // Those that are back,
    double points = 0;            // their returns for the first player,
    double surprise = 0;          // and how much of that their leaves' ratings had not expected.
    Tally tally;                  // Of all games, the fresh ones too.
    Result proven = Result::kUnfinished;  // Under best play, if the tree holds the whole proof.
  };

  struct Plan {
    TreePath path;
    std::shared_ptr<TreeTrial> trial;  // If it is a fresh game.
    std::int64_t earlier = 0;          // The visits that its leaf had had.
  };

  struct Option {
    int node = 0;
    double value = 0;  // For the first player.
    double merit = 0;  // For the mover: the least that it is likely to score.
  };

  void steer_by(const Plan& plan, const Sequel& sequel);
  void begin_round();
  void open_leaves();
  void prove();
  [[nodiscard]] Result best_proven(const OpeningTree::Node& node, int face) const;
  void plan_games();
  [[nodiscard]] Plan plan_steering(Random& random) const;
  [[nodiscard]] int most_promising(int node) const;
  [[nodiscard]] int likely_move(int node, int face, Random& random) const;
  [[nodiscard]] TreeTrial make_trial(std::int64_t end) const;
  [[nodiscard]] std::vector<Option> options_at(int node, int face) const;
  [[nodiscard]] double leaf_rating(int node) const;
  [[nodiscard]] double standard_error(std::int64_t games) const;

  OpeningTree tree_;
  int plies_;
  std::uint64_t seed_;
  std::vector<Knowledge> known_;  // By node.
  std::vector<int> unrated_;
  bool has_ratings_ = false;
  ScoreScale scale_;
  std::int64_t steered_ = 0;     // The games that were not fresh,
  double squared_surprise_ = 0;  // and the sum of their squared surprises.
  double rating_games_ = 1;      // What a move's rating is worth, in games.

  std::int64_t absorbed_ = 0;
  std::int64_t round_end_ = 0;
  std::deque<Plan> plans_;
  std::shared_ptr<TreeTrial> trial_;      // The last that has begun,
  std::shared_ptr<TreeTrial> confirmed_;  // and the last that has ended.
};

}  // namespace spar
