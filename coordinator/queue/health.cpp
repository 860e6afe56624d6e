#include "coordinator/queue/health.h"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "engine/base/words.h"

namespace spar {
namespace {

constexpr int kMostFaultsLogged = 20;
constexpr std::size_t kMostProblems = 20;

}  // namespace

std::optional<Failure> Health::note_game(WorkerId id, const std::string& worker,
                                         const PlayedGame& game) {
  if (!has_given_up(id)) playing_.insert(id);
  const auto shift = [&](const std::string& player) {
    if (const auto found = recent_.find({worker, player}); found != recent_.end())
      found->second <<= 1;
  };
  if (!recent_.empty()) shift(game.first);
  if (!recent_.empty() && game.second != game.first) shift(game.second);
  if (game.fault.empty()) return std::nullopt;

  const auto lines = split(game.fault, '\n');
  if (++faults_ <= kMostFaultsLogged) {
    spdlog::warn("game {}: {}{}", game.number, lines[0],
                 faults_ == kMostFaultsLogged ? "; further faults are only counted" : "");
  }
  const auto& recent = recent_[{worker, game.loser()}].set(0);
  const bool in_a_row = (recent << (kRecentGames - kMostFaultsInARow)).count() == kMostFaultsInARow;
  if (!in_a_row && recent.count() < kMostRecentFaults) return std::nullopt;
  const std::string lost =
      in_a_row ? fmt::format("{} games in a row", kMostFaultsInARow)
               : fmt::format("{} of its last {} games or fewer", kMostRecentFaults, kRecentGames);
  return Failure{
      .message = fmt::format("{} has lost {} by faults on worker {}. Resuming keeps those "
                             "losses, and --fresh starts over. In the last, {}",
                             game.loser(), lost, worker, lines[0]),
      .evidence = {lines.begin() + 1, lines.end()}};
}

void Health::fail(const Failure& failure) {
  if (!failure_) failure_ = failure;
}

void Health::note_problem(WorkerId id, const std::string& worker, const Failure& problem) {
  playing_.erase(id);
  // Each of its cores may say the same.
  if (!given_up_.insert(id).second) return;
  if (problems_.size() == kMostProblems) problems_.erase(problems_.begin());
  problems_.push_back({problem, worker});
}

void Health::suspect(const std::string& worker, const Failure& problem) {
  suspicion_ = {.message = fmt::format("on worker {}: {}", worker, problem.message),
                .evidence = problem.evidence};
}

void Health::fail_if_suspected() {
  if (suspicion_) fail(*suspicion_);
}

bool Health::is_playable(WorkerId doubter) const {
  return playing_.size() > playing_.count(doubter);
}

}  // namespace spar
