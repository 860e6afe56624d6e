#include "coordinator/runs/stages.h"

#include "engine/base/digest.h"
#include "engine/base/random.h"

namespace spar {
namespace {

// Small enough to type, and for any reader of JSON.
std::uint64_t short_seed(std::uint64_t hash) { return hash >> 33; }

SharedPlayer pinned(const SharedPlayer& player, const Commits& commits) {
  const auto found = player->external ? commits.find(player->external->written()) : commits.end();
  if (found == commits.end()) return player;
  External external = *player->external;
  external.commit = found->second;
  Player copy = *player;
  copy.external = std::make_shared<External>(std::move(external));
  return std::make_shared<Player>(std::move(copy));
}

// A hash may be written with more or fewer digits.
std::uint64_t seed_of_commits(const Config& config) {
  std::uint64_t seed = 1;
  for (const SharedPlayer& player : config.players) {
    if (const auto& external = player->external; external && external->is_built())
      seed = short_seed(
          derive(seed, external->commit.substr(0, kFewestHashDigits) + external->network.digest));
  }
  return seed;
}

}  // namespace

std::set<Ref> unpinned_refs(const Config& config) {
  std::set<Ref> refs;
  for (const SharedPlayer& player : config.players) {
    if (const auto& external = player->external;
        external && external->is_built() && external->commit.empty())
      refs.insert(external->written());
  }
  return refs;
}

Config pin_commits(Config config, const Commits& commits) {
  for (SharedPlayer& player : config.players) player = pinned(player, commits);
  for (auto& [winner, stage] : config.next_stages)
    stage = std::make_shared<Config>(pin_commits(*stage, commits));
  if (!config.is_seed_given && !config.is_self_play) config.seed = seed_of_commits(config);
  return config;
}

Config next_stage(const Config& passed, const std::string& winner, std::int64_t after) {
  Config next = *passed.next_stages.at(winner);
  next.after = after;
  if (!next.is_seed_given) next.seed = short_seed(derive(passed.seed, "then"));
  return next;
}

}  // namespace spar
