#include "engine/search/self_play.h"

#include <array>
#include <map>
#include <mutex>

#include <fmt/core.h>

#include "engine/base/random.h"
#include "engine/rules/opening.h"
#include "engine/rules/turn.h"

namespace spar {
namespace {

std::uint64_t take_signature(const GameInfo& info) {
  if (!info.has_engine) return 0;

  // No weight is zero, so that a change to any term shows.
  std::uint64_t signature = 0;
  BuiltIn setting = info.plain_engine();
  for (const Tunable& tunable : info.tunables()) {
    signature = derive(signature, tunable.name);
    if (tunable.is_weight) setting[tunable.index] += 1 + Random(signature).below(4);
  }
  // A long game of shallow searches reaches forced wins, and a short one of deep searches reaches
  // the pruning that needs depth.
  const auto sample = [&](int plies, int nodes) {
    RuleValues rules = info.usual_rules();
    info.set_rule(rules, "max_plies", std::to_string(info.random_plies + plies));
    return self_play(*make_game(info, rules), setting, {.nodes = nodes}, 1);
  };
  const SelfPlay shallow = sample(60, 1000);
  const SelfPlay deep = sample(3, 15'000);
  return derive(derive(signature, shallow.hash), deep.hash);
}

}  // namespace

SelfPlay self_play(const Game& game, const BuiltIn& setting, const Limit& limit, int games) {
  const std::atomic<bool> never{false};
  SelfPlay played;
  for (int number = 0; number < games; ++number) {
    const Opening opening{.random_plies = game.info().random_plies, .seed = derive(0, number)};
    auto [board, moves] = open_game(game, opening);
    const std::array engines = {game.engine(setting, limit, steady_now),
                                game.engine(setting, limit, steady_now)};
    while (!board->ending().over()) {
      roll_die(*board, opening.seed);
      const SearchResult choice = engines[board->mover()]->choose(*board, {}, never);
      play_and_write(*board, choice.move, moves);
      played.nodes += choice.nodes;
      played.hash = derive(derive(played.hash, choice.score), choice.nodes);
    }
    played.hash = derive(played.hash, moves);
  }
  return played;
}

std::uint64_t engine_signature(const GameInfo& info) {
  static std::mutex mutex;
  static std::map<std::string_view, std::uint64_t> signatures;
  const std::scoped_lock lock(mutex);
  if (!signatures.contains(info.name)) signatures[info.name] = take_signature(info);
  return signatures[info.name];
}

std::string signature_text(const GameInfo& info) {
  return fmt::format("{:016x}", engine_signature(info));
}

}  // namespace spar
