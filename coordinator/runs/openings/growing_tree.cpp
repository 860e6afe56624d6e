#include "coordinator/runs/openings/growing_tree.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

namespace spar {
namespace {

// The standard error of a move's rating.
constexpr double kRatingError = 0.07;
// Games from one leaf share the engine's misjudgements, which their spread does not show.
constexpr double kHiddenVariance = 0.01;
// In a game's return, each ply's score counts this much as the one before it.
constexpr double kLambda = 0.92;
// How far, in standard errors, a move may trail the best and still get games; a little further as
// its position gets more.
constexpr double kReach = 0.8;
// A move is the best if it still leads after losing this many standard errors.
constexpr double kCaution = 2;

constexpr std::int64_t kFewestFreshGames = 20;  // For an interval.

// A round is short beside the games before it, so that little is planned on stale results.
std::int64_t round_after(std::int64_t games) {
  return std::clamp<std::int64_t>(games / 32, 32, 32'768);
}

}  // namespace

GrowingTree::GrowingTree(const Game& game, const Opening& start, int plies, std::uint64_t seed)
    : tree_(game, start), plies_(plies), seed_(derive(seed, "growing")), known_(1) {
  begin_round();
}

int GrowingTree::end_of(std::int64_t number) const {
  return plans_.at(number - absorbed_).path.leaf();
}

// Random plies are weaker than the engine's, so a game that steers takes just enough of them to
// differ from the others of its leaf.
int GrowingTree::random_plies_of(std::int64_t number, int most) const {
  const Plan& plan = plans_.at(number - absorbed_);
  const int enough = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(plan.earlier)));
  return plan.trial ? most : std::min(most, enough);
}

void GrowingTree::absorb(const Sequel& sequel) {
  const Plan plan = std::move(plans_.front());
  plans_.pop_front();
  for (const int node : plan.path.nodes)
    known_[node].tally.add_unit({&sequel.outcome, 1}, sequel.is_repeat);
  if (plan.trial) {
    plan.trial->add(plan.path, sequel.outcome, sequel.is_repeat);
  } else {
    steer_by(plan, sequel);
  }
  ++absorbed_;
  if (plan.trial && plan.trial->end() == absorbed_) confirmed_ = plan.trial;
  if (absorbed_ == round_end_) begin_round();
}

// A result is mostly decided long after the opening. The return of TD(λ) says as much about the
// leaf with a tenth of the variance.
void GrowingTree::steer_by(const Plan& plan, const Sequel& sequel) {
  constexpr std::size_t kFittedPlies = 16;
  const int leaf = plan.path.leaf();
  if (plan.earlier == 0) known_[leaf].own_turn = sequel.first_turn;
  const std::span scores = sequel.scores;
  double points = half_points(sequel.outcome.result, kFirst) / 2.0;
  if (!scores.empty()) {
    scale_.add(scores[absorbed_ % std::min(scores.size(), kFittedPlies)], points);
  } else if (const auto score = known_[leaf].score) {
    scale_.add(*score, points);
  }
  for (const double score : std::views::reverse(scores))
    points = (kLambda * points) + ((1 - kLambda) * scale_.expected(score));
  const double surprise = points - leaf_rating(leaf);
  squared_surprise_ += surprise * surprise;
  ++steered_;
  for (const int node : plan.path.counted()) {
    ++known_[node].games;
    known_[node].points += points;
    known_[node].surprise += surprise;
  }
}

void GrowingTree::begin_round() {
  round_end_ = absorbed_ + round_after(absorbed_);
  open_leaves();
  prove();
  if (unrated_.empty()) plan_games();
}

// Rating a leaf's moves costs about a game for each face. The bar also rises with the run, which
// keeps the tree small.
void GrowingTree::open_leaves() {
  const std::int64_t bar = std::max(8 * std::ssize(tree_.die()), absorbed_ / 2048);
  const int nodes = static_cast<int>(known_.size());
  for (int node = 0; node < nodes; ++node) {
    const OpeningTree::Node& leaf = tree_.nodes()[node];
    if (leaf.branches.empty() && leaf.ply < plies_ && (node == 0 || known_[node].visits >= bar))
      tree_.expand(node);
  }
  known_.resize(tree_.nodes().size());
  for (int node = nodes; node < std::ssize(known_); ++node) {
    if (tree_.nodes()[node].result == Result::kUnfinished) unrated_.push_back(node);
  }
}

// A result is proven if it is the mover's best under every face, whatever the unproven moves give.
void GrowingTree::prove() {
  const auto levels = tree_.levels();
  for (const std::vector<int>& level : std::views::reverse(levels)) {
    for (const int node : level) {
      const OpeningTree::Node& own = tree_.nodes()[node];
      Result& proven = known_[node].proven;
      proven = own.result;
      for (int face = 0; face < std::ssize(tree_.die()) && !own.branches.empty(); ++face) {
        const Result best = best_proven(own, face);
        proven = face == 0 || best == proven ? best : Result::kUnfinished;
      }
    }
  }
}

Result GrowingTree::best_proven(const OpeningTree::Node& node, int face) const {
  Result best = win_for(other(node.mover));
  for (const OpeningTree::Branch& branch : node.branches) {
    const Result result = known_[branch.node].proven;
    if (branch.face != face || result == win_for(other(node.mover))) continue;
    if (result == win_for(node.mover)) return result;
    if (best != Result::kUnfinished) best = result;
  }
  return best;
}

void GrowingTree::rate(std::span<const std::optional<double>> scores) {
  for (std::size_t i = 0; i < unrated_.size(); ++i) known_[unrated_[i]].score = scores[i];
  has_ratings_ = has_ratings_ ||
                 std::ranges::any_of(scores, [](const auto& score) { return score.has_value(); });
  unrated_.clear();
  plan_games();
}

double GrowingTree::leaf_rating(int node) const {
  const Result result = known_[node].proven;
  if (result != Result::kUnfinished) return half_points(result, kFirst) / 2.0;
  return scale_.expected(known_[node].score.value_or(0));
}

double GrowingTree::standard_error(std::int64_t games) const {
  return kRatingError / std::sqrt(1 + (static_cast<double>(games) / rating_games_));
}

// A move's value is the mean return of its games, which tends to the value under best play as they
// gather on the best lines. Until it has many, it is expected to surprise as its position's others
// do.
std::vector<GrowingTree::Option> GrowingTree::options_at(int node, int face) const {
  const OpeningTree::Node& parent = tree_.nodes()[node];
  const double usual =
      known_[node].surprise / (static_cast<double>(known_[node].games) + rating_games_);
  std::vector<Option> options;
  for (const OpeningTree::Branch& branch : parent.branches) {
    if (branch.face != face) continue;
    const Knowledge& child = known_[branch.node];
    Option option{.node = branch.node, .value = leaf_rating(branch.node)};
    const bool is_certain = child.proven != Result::kUnfinished;
    if (!is_certain) {
      option.value = (child.points + (rating_games_ * std::clamp(option.value + usual, 0.0, 1.0))) /
                     (static_cast<double>(child.games) + rating_games_);
    }
    option.merit = for_mover(parent.mover, option.value) -
                   (is_certain ? 0 : kCaution * standard_error(child.games));
    if (tree_.nodes()[branch.node].result == win_for(parent.mover)) ++option.merit;  // At once.
    options.push_back(option);
  }
  return options;
}

// Two rounds ahead, so that workers play on while leaves are rated.
void GrowingTree::plan_games() {
  scale_.refit();
  // Before any game, the variance is that of a toss.
  const double variance = (squared_surprise_ + 0.25) / static_cast<double>(steered_ + 1);
  rating_games_ = (variance + kHiddenVariance) / (kRatingError * kRatingError);
  while (planned() < round_end_ + round_after(absorbed_)) {
    Random random(derive(seed_, planned()));
    const std::int64_t checkpoint = next_checkpoint(planned());
    if (planned() == trial_start(checkpoint))
      trial_ = std::make_shared<TreeTrial>(make_trial(checkpoint));
    if (planned() >= trial_start(checkpoint)) {
      plans_.push_back({.path = trial_->draw(random), .trial = trial_});
      continue;
    }
    plans_.push_back(plan_steering(random));
    for (const int node : plans_.back().path.counted()) ++known_[node].visits;
  }
}

// Most games steer from the start. Some follow the main line first, which takes it deeper. In
// others one side follows it while the other plays as an engine would, so that a book has replies
// to such moves too; they say nothing about best play before the last of those.
GrowingTree::Plan GrowingTree::plan_steering(Random& random) const {
  const std::int64_t kind = planned() % 8;
  const bool meets_engine = kind % 2 == 0 && kind > 0 && has_ratings_;
  const Side engine = random.below(2) == 0 ? kFirst : kSecond;
  int given_plies = kind % 4 == 1 ? random.below(plies_) : 0;
  if (meets_engine) given_plies = 1 + draw_geometric(random, 0.12, plies_);

  Plan plan;
  for (int node = 0; !tree_.nodes()[node].branches.empty(); plan.path.nodes.push_back(node)) {
    const OpeningTree::Node& parent = tree_.nodes()[node];
    if (parent.ply >= given_plies) {
      node = most_promising(node);
      continue;
    }
    const int face = random.below(static_cast<int>(tree_.die().size()));
    const int best = std::ranges::max(options_at(node, face), {}, &Option::merit).node;
    node = meets_engine && parent.mover == engine ? likely_move(node, face, random) : best;
    if (node != best) plan.path.counts_from = plan.path.nodes.size();
  }
  plan.earlier = known_[plan.path.leaf()].visits;
  return plan;
}

// The move that could be best: the one whose interval reaches highest. Games still under way narrow
// it too, which spreads a round over the candidates.
int GrowingTree::most_promising(int node) const {
  const Side mover = tree_.nodes()[node].mover;
  const std::int64_t visits = known_[node].visits;
  const double reach = kReach * std::sqrt(std::bit_width(static_cast<std::uint64_t>(visits)));
  const auto promise = [&](const Option& option) {
    const Result result = known_[option.node].proven;
    if (result == win_for(mover)) return 2 + option.merit;
    if (result != Result::kUnfinished) return option.merit;
    return for_mover(mover, option.value) + (reach * standard_error(known_[option.node].visits));
  };
  const auto face = static_cast<int>(visits % std::ssize(tree_.die()));
  return std::ranges::max(options_at(node, face), {}, promise).node;
}

// The engine's own move half the time, if that is known, and otherwise one that it rates highly.
int GrowingTree::likely_move(int node, int face, Random& random) const {
  const OpeningTree::Node& parent = tree_.nodes()[node];
  const bool takes_own = random.below(2) == 0;
  std::vector<int> children;
  for (const OpeningTree::Branch& branch : parent.branches) {
    if (branch.face != face) continue;
    if (takes_own && std::ranges::count(branch.turns, known_[node].own_turn) > 0)
      return branch.node;
    children.push_back(branch.node);
  }
  std::ranges::stable_sort(children, std::greater(),
                           [&](int child) { return for_mover(parent.mover, leaf_rating(child)); });
  return children[draw_geometric(random, 0.4, static_cast<int>(children.size()) - 1)];
}

// Good play takes a move by the root of its games, and less so the more it trails the main move.
TreeTrial GrowingTree::make_trial(std::int64_t end) const {
  constexpr double kWidestGap = 0.05;
  const int faces = static_cast<int>(tree_.die().size());
  std::vector<TreeTrial::Ranking> rankings;
  for (int node = 0; node < std::ssize(known_); ++node) {
    const Side mover = tree_.nodes()[node].mover;
    for (int face = 0; face < faces; ++face) {
      std::vector<Option> options = options_at(node, face);
      std::ranges::stable_sort(options, std::greater(), &Option::merit);
      TreeTrial::Ranking& ranking = rankings.emplace_back();
      for (const Option& option : options) {
        const double gap = for_mover(mover, options[0].value) - for_mover(mover, option.value);
        const bool is_settled = known_[options[0].node].proven == win_for(mover);
        const double share = is_settled ? 0 : std::clamp(1 - (gap / kWidestGap), 0.0, 1.0);
        const double support = std::sqrt(known_[option.node].games);
        ranking.push_back({option.node, ranking.empty() ? support + 1 : support * share});
      }
    }
  }
  return {end, faces, std::move(rankings)};
}

LineValues GrowingTree::values() const {
  LineValues values(known_.size());
  for (int node = 0; node < std::ssize(known_); ++node) {
    const OpeningTree::Node& own = tree_.nodes()[node];
    const Knowledge& known = known_[node];
    const Tally fresh = confirmed_ ? confirmed_->tally(node) : Tally();
    values[node].tally = known.tally;
    values[node].fresh_games = fresh.games();
    if (known.proven != Result::kUnfinished && known.tally.games() > 0) {
      values[node].estimate = {.score = leaf_rating(node),
                               .draw_rate = known.proven == Result::kDraw ? 1.0 : 0.0,
                               .mean_plies = known.tally.mean_plies()};
    } else if (fresh.distinct_games() >= kFewestFreshGames) {
      values[node].estimate = own_estimate(own, fresh);
    }
    double sum = 0;
    for (int face = 0; face < std::ssize(tree_.die()) && !own.branches.empty(); ++face) {
      const std::vector<Option> options = options_at(node, face);
      for (const Option& option : options) {
        if (tree_.nodes()[option.node].parent == node) values[option.node].best_play = option.value;
      }
      sum += std::ranges::max(options, {}, &Option::merit).value;
    }
    if (node == 0) values[0].best_play = sum / static_cast<double>(tree_.die().size());
  }
  return values;
}

TreeMoves GrowingTree::moves(const LineValues& values, const OpeningNames& names) const {
  const auto trial = confirmed_ ? confirmed_ : std::make_shared<TreeTrial>(make_trial(0));
  const auto main_move = [&](int node, int face) {
    const std::span ranking = trial->ranking(node, face);
    return ranking.empty() ? -1 : ranking.front().node;
  };
  std::vector<std::int64_t> priorities;
  priorities.reserve(known_.size());
  for (const Knowledge& known : known_) priorities.push_back(known.tally.games());
  for (int node = 0; node >= 0 && tree_.die().size() == 1; node = main_move(node, 0))
    priorities[node] = absorbed_ + 1;

  const auto [shown, originals] = tree_.reordered(priorities);
  LineValues shown_values;
  shown_values.reserve(originals.size());
  for (const std::optional<int> node : originals)
    shown_values.push_back(node ? values[*node] : LineValue());
  TreeMoves moves = moves_of(shown, shown_values, names);
  auto move = moves.begin();
  for (std::size_t node = 0; node < originals.size(); ++node) {
    for (const OpeningTree::Branch& branch : shown.nodes()[node].branches)
      (move++)->is_main =
          originals[branch.node] == main_move(originals[node].value_or(0), branch.face);
  }
  std::erase_if(moves, [](const TreeMove& each) { return each.games == 0 && !each.is_main; });
  // A game is played by its leaf's first line, which may not be the one that it was sent along.
  for (TreeMove& each : moves) each.first_games.clear();
  return moves;
}

}  // namespace spar
