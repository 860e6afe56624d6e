#include "coordinator/schedule/health.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "engine/input/words.h"

namespace spar {
namespace {

constexpr int kMostFaultsLogged = 20;
constexpr std::size_t kMostProblems = 20;

Json trouble_json(const Trouble& trouble) {
  return {{"message", trouble.what()}, {"lines", trouble.evidence()}};
}

}  // namespace

void Health::note(const PlayedGame& game) {
  if (game.fault.empty()) {
    faults_in_a_row_.erase(game.first);
    faults_in_a_row_.erase(game.second);
    return;
  }
  const auto lines = split(game.fault, '\n');
  if (++faults_ <= kMostFaultsLogged) {
    spdlog::warn("game {}: {}{}", game.number, lines[0],
                 faults_ == kMostFaultsLogged ? "; further faults are only counted" : "");
  }
  const std::string& loser = game.result == Result::kFirstWins ? game.second : game.first;
  if (++faults_in_a_row_[loser] < kMostFaultsInARow || failure_) return;
  failure_.emplace(fmt::format("{} has lost {} games in a row by faults; in the last, {}", loser,
                               kMostFaultsInARow, lines[0]),
                   Trouble::Lines(lines.begin() + 1, lines.end()));
}

void Health::note(const std::string& worker, const Trouble& problem, bool is_fatal) {
  if (problems_.size() == kMostProblems) problems_.erase(problems_.begin());
  problems_.emplace_back(worker, problem);
  if (!is_fatal) {
    spdlog::warn("worker {} cannot play: {}", worker, problem.what());
  } else if (!failure_) {
    failure_.emplace(fmt::format("on worker {}: {}", worker, problem.what()), problem.evidence());
  }
}

Json Health::summary() const {
  Json problems = Json::array();
  for (const auto& [worker, problem] : problems_) {
    problems.push_back(trouble_json(problem));
    problems.back()["worker"] = worker;
  }
  return {{"failure", failure_ ? trouble_json(*failure_) : Json()}, {"problems", problems}};
}

}  // namespace spar
