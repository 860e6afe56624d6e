// Games in PGN, and the pieces of it that books share.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "coordinator/exports/match_tags.h"
#include "engine/rules/game.h"

namespace spar {

std::string pgn_tag(std::string_view name, std::string_view value);

// The lines that say which game it is and where it begins, as far as that is not the usual.
std::string start_tags(const GameInfo& game, std::string_view rule_options,
                       std::string_view position);

// Each turn, with its move number before it where PGN wants one.
std::vector<std::string> numbered_turns(const Game& game, const std::string& position,
                                        std::string_view moves);

struct PgnEvent {
  std::string name;
  std::string date;  // As in 2027.01.31.
  std::string rule_options;
  MatchTags::Tags more_tags;
};
std::string pgn_of(const Game& game, const PlayedGame& played, const PgnEvent& event);

// The same with all that a run knows of its games. The run must outlive this.
class PgnOfRun {
 public:
  explicit PgnOfRun(const StoredRun& run);
  std::string operator()(const PlayedGame& played);

 private:
  const StoredRun* run_;
  std::unique_ptr<Game> game_;
  MatchTags match_tags_;
  PgnEvent event_;
};

}  // namespace spar
