// Usage: wrong_worker HOST:PORT weights|results
// A worker whose every game is wrong: legal but played with other weights, or with another result.
#include <iostream>
#include <span>

#include "engine/base/entropy.h"
#include "engine/games/registry.h"
#include "engine/search/self_play.h"
#include "proto/protocol_version.h"
#include "worker/client/client.h"
#include "worker/tasks/play_batch.h"

namespace spar {
namespace {

void play_wrong_games(const std::string& address, bool by_weights) {
  v1::Worker self;
  self.set_id(unpredictable());
  self.set_name("wrong");
  self.set_protocol_version(kProtocolVersion);
  (*self.mutable_engine_signatures())["loa"] = engine_signature(find_game("loa"));
  Client client({.address = address}, self);
  const std::atomic<bool> never = false;
  for (auto lease = client.lease({}, {}); lease && !lease->dismissed();
       lease = client.lease({}, {})) {
    if (!lease->has_batch()) continue;
    for (v1::Player& player : *lease->mutable_batch()->mutable_players()) {
      for (int& weight : *player.mutable_built_in()->mutable_weights())
        weight += by_weights ? 30 : 0;
    }
    v1::ReportRequest report = play_built_in(lease->batch(), steady_now, never);
    for (v1::PlayedGame& game : *report.mutable_games()) {
      if (!by_weights) game.set_result(static_cast<v1::Result>((game.result() % 3) + 1));
    }
    client.report(report, {});
  }
}

}  // namespace
}  // namespace spar

int main(int argc, char** argv) {
  const std::span words(argv, static_cast<std::size_t>(argc));
  if (words.size() != 3) return 2;
  try {
    spar::play_wrong_games(words[1], std::string_view(words[2]) == "weights");
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
