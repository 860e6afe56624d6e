#include "coordinator/ratings/roster.h"

#include <array>

#include <fmt/format.h>

#include "coordinator/views/setup_text.h"
#include "engine/base/digest.h"
#include "engine/base/names.h"

namespace spar {
namespace {

using Remark = std::string (*)(const RatedPlayer&);

// Adds the remark to the names of players who share one, if it is not the same for all of them.
void tell_apart(std::vector<RatedPlayer>& players, Remark remark) {
  std::map<std::string, std::set<std::string>> remarks;
  for (const RatedPlayer& player : players) remarks[player.name].insert(remark(player));
  for (RatedPlayer& player : players) {
    if (remarks.at(player.name).size() > 1 && !remark(player).empty())
      player.name += " " + remark(player);
  }
}

}  // namespace

Roster::Roster(std::span<const RunStatus> runs) {
  for (const RunStatus& run : runs) {
    if (!run.setup) continue;
    for (const PlayerSetup& player : run.setup->players) hashes_.insert(player.commit.value_or(""));
  }
}

// A run that no worker has told of its commit has only as many digits as were written.
std::string Roster::longest_hash(const std::string& commit) const {
  std::string hash = commit;
  for (auto next = hashes_.upper_bound(hash); next != hashes_.end() && next->starts_with(hash);
       ++next)
    hash = *next;
  return hash;
}

int Roster::enter(const RunStatus& run, const std::string& label) {
  static const Setup kNone;
  const Setup& setup = run.setup ? *run.setup : kNone;
  PlayerSetup played = setup.players.at(
      std::ranges::find(setup.players, label, &PlayerSetup::name) - setup.players.begin());
  if (played.commit) played.commit = longest_hash(*played.commit);
  std::string game = run.game;
  for (const auto& [option, value] : setup.rules) game += fmt::format(" {}={}", option, value);

  const auto [entry, is_new] = indices_.try_emplace(
      {game, played.fingerprint, played.commit.value_or("")}, static_cast<int>(players_.size()));
  if (is_new) players_.push_back({{}, {}, game});
  RatedPlayer& player = players_[entry->second];
  if (is_new) player.began_as_base = label == setup.players.back().name;
  if (played.committed || !player.setup.committed) player.setup = std::move(played);
  if (player.runs.empty() || player.runs.back() != run.run) player.runs.push_back(run.run);
  by_label_[label].insert(entry->second);
  return entry->second;
}

void Roster::name_players() {
  for (RatedPlayer& player : players_) {
    const PlayerSetup& setup = player.setup;
    player.name =
        setup.commit ? setup.engine.value_or("") + "@" + short_hash(*setup.commit) : setup.name;
  }
  constexpr std::array<Remark, 5> kRemarks = {
      [](const RatedPlayer& player) { return "in " + player.game; },
      [](const RatedPlayer& player) { return "at " + player.setup.limit; },
      [](const RatedPlayer& player) { return options_text(player.setup); },
      [](const RatedPlayer& player) { return player.setup.network.value_or(""); },
      [](const RatedPlayer& player) { return fmt::format("of run {}", player.runs[0]); }};
  for (const Remark remark : kRemarks) tell_apart(players_, remark);
  tell_apart(players_,
             [](const RatedPlayer& player) { return player.setup.fingerprint.substr(0, 8); });
}

std::set<int> Roster::find(const std::string& name) const {
  const auto named = std::ranges::find(players_, name, &RatedPlayer::name);
  if (named != players_.end()) return {static_cast<int>(named - players_.begin())};

  std::set<int> found = by_label_.contains(name) ? by_label_.at(name) : std::set<int>();
  for (int i = 0; i < std::ssize(players_); ++i) {
    const PlayerSetup& setup = players_[i].setup;
    if (is_hash(name.substr(name.find('@') + 1)) &&
        (setup.engine.value_or("") + "@" + setup.commit.value_or("")).starts_with(name))
      found.insert(i);
  }
  if (found.empty()) throw InputError(unknown_name("player", name, names_of(players_)));
  return found;
}

}  // namespace spar
