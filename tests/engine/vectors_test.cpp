#include <nlohmann/json.hpp>

#include "engine/games/registry.h"
#include "engine/rules/opening.h"
#include "engine/rules/turn.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/games.h"

namespace spar {
namespace {

Ending check_game(const Game& game, const Json& row) {
  const auto board = game.board(row.value("position", ""));
  std::vector<int> legal_counts;
  std::vector<std::string> written;
  for (const std::string turn : row["moves"]) {
    const int move = read_turn(*board, turn);
    legal_counts.push_back(board->legal_count());
    play_and_write(*board, move, written.emplace_back());
  }
  CHECK(legal_counts == row["legal_counts"].get<std::vector<int>>());
  CHECK(written == row["moves"].get<std::vector<std::string>>());
  return board->ending();
}

TEST_CASE("Perft matches the vectors of every game") {
  for (const GameInfo& info : all_games()) {
    int rows = 0;
    for (const Json& row : vectors("perft.jsonl")) {
      if (row["game"].get<std::string>() != info.name) continue;
      ++rows;
      INFO(row.dump());
      const Opening opening{.position = row.value("position", ""), .moves = row.value("moves", "")};
      const auto board = open_game(*make_game(info), opening).board;
      int depth = 0;
      for (const std::uint64_t count : row["counts"]) CHECK(board->perft(++depth) == count);
    }
    CHECK(rows > 0);
  }
}

TEST_CASE("The recorded games of every game have their legal moves, notation and results") {
  for (const GameInfo& info : all_games()) {
    // Stockfish checks chess, in tests/end_to_end/chess_test.cpp.
    if (info.is_chess) continue;
    for (const Json& row : vectors("games/" + std::string(info.name) + ".jsonl")) {
      CHECK(result_text(check_game(*make_game(info), row).result) ==
            row["result"].get<std::string>());
    }
  }
}

TEST_CASE("A move that connects both sides draws, or wins for the mover if the rules say so") {
  for (const Json& row : vectors("games/loa-both-connect.jsonl")) {
    const Ending usual = check_game(*loa_game(), row);
    CHECK(usual.result == Result::kDraw);
    CHECK(usual.cause == "both_connect");
    const Ending option = check_game(*loa_game({{"both_connect", "mover"}}), row);
    CHECK(result_text(option.result) == row["result_if_mover_wins"].get<std::string>());
  }
}

}  // namespace
}  // namespace spar
