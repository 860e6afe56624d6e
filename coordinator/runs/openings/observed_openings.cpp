#include "coordinator/runs/openings/observed_openings.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <future>
#include <map>
#include <tuple>

#include <fmt/core.h>

#include "coordinator/views/figures.h"

namespace spar {
namespace {

// In a large tree, a move that fewer games made is more often a slip than theory.
constexpr int kUsualMinGames = 3;

// Two games in a row, with the same line and the players' colours swapped.
bool are_pair(const TracedGame& one, const TracedGame& other) {
  return one.played.first == other.played.second && one.played.second == other.played.first &&
         one.played.first != one.played.second && one.steps == other.steps;
}

}  // namespace

std::optional<int> ObservedOpenings::add(const std::shared_ptr<const Game>& game,
                                         const TracedGame& traced) {
  const PlayedGame& played = traced.played;
  if (played.result == Result::kUnfinished) {
    ++unfinished_;
    return std::nullopt;
  }
  if (!game_ || (played.position.empty() && !position_.empty() && traced.start != start_)) {
    from_elsewhere_ += std::ssize(outcomes_);
    plies_.assign(options_.plies, {});
    outcomes_.clear();
    waiting_.reset();
    game_ = game;
    position_ = played.position;
    start_ = traced.start;
  }
  if (traced.start != start_) {
    ++from_elsewhere_;
    return std::nullopt;
  }
  if (std::ssize(outcomes_) == kMostGames)
    throw InputError(fmt::format("a table has at most {}", counted(kMostGames, "game")));

  for (std::size_t ply = 0; ply < plies_.size(); ++ply) {
    const auto step = ply < traced.steps.size() ? traced.steps[ply] : TracedGame::Step();
    plies_[ply].keys.push_back(step.key);
    plies_[ply].faces.push_back(static_cast<std::uint8_t>(step.face));
  }
  const bool ends_pair = waiting_ && are_pair(*waiting_, traced);
  if (waiting_ && !ends_pair) close_unit(*waiting_, nullptr);
  outcomes_.push_back(
      {.plies = static_cast<int>(played.plies()), .result = played.result, .ends_pair = ends_pair});
  if (waiting_) {
    close_unit(*waiting_, &traced);
  } else {
    waiting_ = traced;
  }
  return outcomes_.size() - 1;
}

void ObservedOpenings::close_unit(const TracedGame& first, const TracedGame* partner) {
  const std::uint64_t unit =
      derive(first.fingerprint, partner != nullptr ? partner->fingerprint : 0);
  outcomes_.back().is_repeat = !seen_.insert(unit).second;
  waiting_.reset();
}

std::uint64_t ObservedOpenings::key_before(int ply, int game) const {
  return ply == 0 ? start_ : plies_[ply - 1].keys[game];
}

// The most played come first. Rare ones matter only to a small tree, so most of them are dropped.
std::vector<ObservedOpenings::Choice> ObservedOpenings::choices_at(int ply) const {
  std::vector<std::pair<std::uint64_t, int>> moves;
  for (int game = 0; game < std::ssize(outcomes_); ++game) {
    if (const std::uint64_t key = plies_[ply].keys[game]; key != 0)
      moves.emplace_back(derive(key_before(ply, game) + plies_[ply].faces[game], key), game);
  }
  std::ranges::sort(moves);
  std::vector<Choice> choices;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const auto [move, game] = moves[i];
    if (i == 0 || move != moves[i - 1].first) choices.push_back({.first_game = game});
    ++choices.back().games;
    choices.back().first_half_points += half_points(outcomes_[game].result, kFirst);
  }
  std::ranges::sort(choices, {}, [](const Choice& choice) {
    return std::pair(-choice.games, choice.first_game);
  });
  const int least = options_.min_games.value_or(kUsualMinGames);
  const auto common =
      std::ranges::count_if(choices, [&](const Choice& choice) { return choice.games >= least; });
  const auto kept = std::max<std::ptrdiff_t>(common, OpeningTree::kMostBranches + 1);
  return {choices.begin(), choices.begin() + std::min(kept, std::ssize(choices))};
}

// Calls `work` with each ply below `end`, on several threads.
void ObservedOpenings::for_each_ply(int end, const std::function<void(int)>& work) const {
  constexpr int kMostThreads = 8;  // Each takes memory for all the games.
  std::atomic<int> next = 0;
  std::vector<std::future<void>> threads(std::min(options_.threads, kMostThreads));
  for (auto& thread : threads) {
    thread = std::async(std::launch::async, [&] {
      for (int ply = next++; ply < end; ply = next++) work(ply);
    });
  }
  for (auto& thread : threads) thread.get();
}

int ObservedOpenings::least_games(const std::vector<std::vector<Choice>>& choices) const {
  const auto lines_with = [&](int games) {
    std::size_t lines = 0;
    for (const std::vector<Choice>& of_ply : choices) {
      lines +=
          std::ranges::upper_bound(of_ply, games, std::greater(), &Choice::games) - of_ply.begin();
    }
    return lines;
  };
  int least =
      options_.min_games.value_or(lines_with(1) <= OpeningTree::kMostBranches ? 1 : kUsualMinGames);
  while (lines_with(least) > kMostLines) ++least;
  if (least > options_.min_games.value_or(least)) {
    throw InputError(fmt::format("that would keep more than {} lines; give --min-games {} or more",
                                 with_commas(kMostLines), least));
  }
  return least;
}

// A position counts all the games that reached it, also by lines that were too rare to keep.
void ObservedOpenings::tally(const OpeningTree& tree, int ply, std::vector<Tally>& tallies) const {
  const auto outcome_of = [&](int game) {
    return GameOutcome{outcomes_[game].result, outcomes_[game].plies, game};
  };
  for (int first = 0, last = 0; first < std::ssize(outcomes_); first = last + 1) {
    last = first + 1 < std::ssize(outcomes_) && outcomes_[first + 1].ends_pair ? first + 1 : first;
    const auto node = tree.find(ply, key_before(ply, first));
    if (!node) continue;
    const std::array unit = {outcome_of(first), outcome_of(last)};
    tallies[*node].add_unit(std::span(unit).first(1 + last - first), outcomes_[last].is_repeat);
  }
}

OpeningTable ObservedOpenings::finish(const OpeningNames& names) {
  if (waiting_) close_unit(*waiting_, nullptr);
  if (!game_) throw InputError("there is no game with a result");
  seen_ = {};
  std::vector<std::vector<Choice>> choices(plies_.size());
  for_each_ply(options_.plies, [&](int ply) { choices[ply] = choices_at(ply); });
  const int least = least_games(choices);

  // A position's line is the most played way to it, since that is added first.
  OpeningTree tree(*game_, {.position = position_});
  std::vector<std::pair<int, Choice>> added;
  for (int ply = 0; ply < options_.plies; ++ply) {
    for (const Choice& choice : choices[ply]) {
      if (choice.games < least) break;
      const int game = choice.first_game;
      const auto node = tree.find(ply, key_before(ply, game));
      if (node && tree.add_branch(*node, plies_[ply].faces[game], plies_[ply].keys[game]))
        added.emplace_back(*node, choice);
    }
  }
  std::vector<Tally> tallies(tree.nodes().size());
  for_each_ply(options_.plies + 1, [&](int ply) { tally(tree, ply, tallies); });
  plies_ = {};

  const LineValues values = observed_values(tree, std::move(tallies));
  TreeMoves moves = moves_of(tree, values, names);
  std::ranges::stable_sort(added, {}, [](const auto& branch) { return branch.first; });
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const auto [first_game, games, points] = added[i].second;
    moves[i].played = games;
    moves[i].half_points = moves[i].mover == kFirst ? points : (std::int64_t{2} * games) - points;
  }
  mark_main_moves(moves,
                  [](const TreeMove& move) { return static_cast<double>(move.popularity()); });

  OpeningTable table = make_table(*game_, tree, values[0], std::move(moves));
  table.kind = TreeKind::kObserved;
  table.plies = options_.plies;
  table.continuation = "play goes on as it did in these games";
  table.min_games = least;
  return table;
}

}  // namespace spar
