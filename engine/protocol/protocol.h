#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "engine/base/input_error.h"
#include "engine/base/names.h"
#include "engine/rules/game_info.h"
#include "engine/rules/result.h"

namespace spar {

// UGI is UCI for any game: a few words differ, and it adds queries about the rules. UAI is UCI for
// Ataxx, where Black moves first.
enum class Protocol : std::uint8_t { kUci, kUgi, kUai };

inline constexpr std::array<std::string_view, 3> kProtocolNames = {"uci", "ugi", "uai"};

constexpr std::string_view name_of(Protocol protocol) {
  return kProtocolNames.at(static_cast<std::size_t>(protocol));
}

inline Protocol usual_protocol(const GameInfo& game) {
  return static_cast<Protocol>(find_name("protocol", game.protocol, kProtocolNames));
}

// Throws InputError if the game cannot be played over it.
inline void check_protocol(const GameInfo& game, Protocol protocol) {
  if (!game.has_rules && protocol != Protocol::kUgi)
    throw InputError("an external game needs ugi, whose queries referee it");
  if (protocol == Protocol::kUai && usual_protocol(game) != protocol)
    throw InputError("uai is the protocol of the game ataxx");
}

// The answers to UGI's `query result`, by Result.
inline constexpr std::array<std::string_view, 4> kResultResponses = {"p2win", "draw", "p1win",
                                                                     "none"};

constexpr std::string_view response_of(Result result) {
  return kResultResponses.at(static_cast<std::size_t>(result));
}

}  // namespace spar
