// The pieces of PGN that games and books share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/game.h"

namespace spar {

std::string pgn_tag(std::string_view name, std::string_view value);

// The lines that say which game it is and where it begins, as far as that is not the usual.
std::string start_tags(const GameInfo& game, std::string_view rule_options,
                       std::string_view position);

// Each turn, with its move number before it where PGN wants one.
std::vector<std::string> numbered_turns(const Game& game, const std::string& position,
                                        std::string_view moves);

}  // namespace spar
