#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "engine/rules/game_info.h"
#include "engine/rules/result.h"

namespace spar {

// UGI is UCI for any game: a few words differ, and it adds queries about the rules.
enum class Protocol : std::uint8_t { kUci, kUgi };

inline constexpr std::array<std::string_view, 2> kProtocolNames = {"uci", "ugi"};

constexpr std::string_view name_of(Protocol protocol) {
  return kProtocolNames.at(static_cast<std::size_t>(protocol));
}

inline Protocol usual_protocol(const GameInfo& game) {
  return game.is_chess ? Protocol::kUci : Protocol::kUgi;
}

// The answers to UGI's `query result`, by Result.
inline constexpr std::array<std::string_view, 4> kResultResponses = {"p2win", "draw", "p1win",
                                                                     "none"};

constexpr std::string_view response_of(Result result) {
  return kResultResponses.at(static_cast<std::size_t>(result));
}

}  // namespace spar
