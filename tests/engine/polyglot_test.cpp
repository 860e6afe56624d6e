#include "engine/games/chess/polyglot.h"

#include "engine/base/words.h"
#include "engine/games/registry.h"
#include "engine/records/book.h"
#include "engine/records/polyglot_book.h"
#include "engine/rules/turn.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"

namespace spar {
namespace {

// An entry for each of the moves, and then one that has only the key of where they lead.
std::vector<PolyglotEntry> entries_along(std::string_view line, std::string_view position = "") {
  const auto board = make_game(find_game("chess"))->board(position);
  std::vector<PolyglotEntry> entries = {{.key = chess::polyglot_key(*board), .weight = 1}};
  for (const std::string_view turn : split_words(line)) {
    const int move = read_turn(*board, turn);
    entries.back().move = chess::polyglot_move(*board, move);
    entries.push_back({.key = chess::polyglot_key_after(*board, move), .weight = 1});
    board->play(move);
  }
  return entries;
}

std::string lines_in(const std::string& bytes, int plies = kMostPlies) {
  const Scratch scratch;
  return std::string(
      Book(*make_game(find_game("chess")), scratch.write("b.bin", bytes), plies).text());
}

TEST_CASE("Polyglot keys are those of the format's description") {
  const auto [line, key] = GENERATE(Catch::Generators::table<std::string, std::uint64_t>({
      {"", 0x463b96181691fc9c},
      {"e4", 0x823c9b50fd114196},
      {"e4 d5", 0x0756b94461c50fb0},
      {"e4 d5 e5", 0x662fafb965db29d4},
      {"e4 d5 e5 f5", 0x22a48b5a8e47ff78},
      {"e4 d5 e5 f5 Ke2", 0x652a607ca3f242c1},
      {"e4 d5 e5 f5 Ke2 Kf7", 0x00fdd303c946bdd9},
      {"a4 b5 h4 b4 c4", 0x3c8123ea7b067637},
      {"a4 b5 h4 b4 c4 bxc3 Ra3", 0x5c3f9b829b279560},
  }));
  CHECK(entries_along(line).back().key == key);
}

TEST_CASE("In a Polyglot move the king takes its rook, and a promotion has a number") {
  constexpr std::string_view kPosition = "4k3/1P6/8/8/8/8/8/R3K2R w KQ - 0 1";
  CHECK(entries_along("O-O", kPosition)[0].move == ((4 << 6) | 7));
  CHECK(entries_along("O-O-O", kPosition)[0].move == (4 << 6));
  CHECK(entries_along("b8=N", kPosition)[0].move == ((1 << 12) | (49 << 6) | 57));
  CHECK(entries_along("b8=Q", kPosition)[0].move == ((4 << 12) | (49 << 6) | 57));
}

TEST_CASE("A Polyglot book gives its lines, also if it has the moves of one side only") {
  std::vector<PolyglotEntry> both;
  std::vector<PolyglotEntry> white;
  for (const char* line : {"e4 c5 Nf3", "e4 e5 Nc3"}) {
    const auto entries = entries_along(line);
    both.insert(both.end(), entries.begin(), entries.end() - 1);
    white.insert(white.end(), {entries[0], entries[2]});
  }
  CHECK_THAT(lines_in(polyglot_bytes(both)),
             says("\te2e4 c7c5 g1f3\n") && says("\te2e4 e7e5 b1c3\n"));
  CHECK(lines_in(polyglot_bytes(white)) == lines_in(polyglot_bytes(both)));
  CHECK(lines_in(polyglot_bytes(both), 1) == "\te2e4\n");

  const std::string bytes = polyglot_bytes(both);
  CHECK_THAT(refusal([&] { return lines_in(bytes.substr(1)); }), says("no Polyglot book"));
  CHECK_THAT(refusal([&] { return lines_in(bytes + bytes); }), says("not sorted"));
  CHECK_THAT(refusal([&] { return lines_in(""); }), says("no move from the start"));
}

}  // namespace
}  // namespace spar
