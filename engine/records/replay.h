#pragma once

#include <functional>

#include "engine/records/record.h"
#include "engine/rules/game.h"
#include "engine/rules/opening.h"

namespace spar {

// The rules that a record was played under: the game's usual ones, then the record's own, then
// `overrides`. Throws BadRecord.
RuleValues rules_of(const Record& record, const GameInfo& info, const RuleValues& overrides);

// Whether its Variant tag names another game, as do some in an export from lichess.
bool is_of_another_game(const Record& record, const GameInfo& info);
// The end of a message that names the game with that Variant tag; empty if spar has none.
std::string advice_on(std::string_view variant);

// Plays through a record, and calls `visit` with the rolled board before each move. In chess it
// plays on through draws that nobody claimed. Throws BadRecord, with the game and ply, for a bad
// position or move or for another game.
OpenedGame replay(const Game& game, const Record& record,
                  const std::function<void(const Board&)>& visit = {});

// The same, but it calls `watch` with the first board, and then with the board after each move and
// the face that was rolled for it. Once that returns false, it takes a faster way through the rest.
OpenedGame replay_briskly(const Game& game, const Record& record,
                          const std::function<bool(const Board&, int)>& watch);

// Plays as a run would: its first `plies`, or fewer if the game is over sooner. Throws BadRecord.
OpenedGame replay_opening(const Game& game, const Record& record, int plies);

}  // namespace spar
