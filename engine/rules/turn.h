// A turn is a roll and a move. Its text is "FACE/MOVE", or just "MOVE" in a game without a die.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/game.h"

namespace spar {

// Throws InputError.
int find_face(Die die, std::string_view name);

// Rolls the die, if there is one. The face depends on the seed and the ply alone, so two games
// with one seed get the same dice.
void roll_die(Board& board, std::uint64_t seed);

// "FACE/" for the face that is rolled; empty without a die.
std::string roll_prefix(const Board& board);

// Plays a move under the face that is rolled, and appends the turn to the words of `turns`.
void play_and_write(Board& board, int move, std::string& turns);

// The turns of a text that a user typed, without any move numbers.
std::vector<std::string_view> split_turns(std::string_view text);

// Rolls the face that the turn names and returns its move, unplayed. Throws InputError.
int read_turn(Board& board, std::string_view turn);

// Plays on through draws that leave legal moves. Throws InputError, with the ply.
void play_through(Board& board, std::span<const std::string_view> turns);

}  // namespace spar
