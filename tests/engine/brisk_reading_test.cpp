// The fast ways through a large file of games give what the plain ones do.
#include <fmt/core.h>

#include "engine/base/words.h"
#include "engine/games/registry.h"
#include "engine/records/record_file.h"
#include "engine/records/replay.h"
#include "engine/rules/opening_tree.h"
#include "engine/rules/turn.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"

namespace spar {
namespace {

// Its moves and ending, or why it cannot be read.
std::string outcome_of(const std::function<OpenedGame()>& play) {
  try {
    const OpenedGame played = play();
    return fmt::format("{} {} {}", played.moves, played.board->ending().cause,
                       played.board->legal_count());
  } catch (const BadRecord& error) {
    return error.what();
  }
}

TEST_CASE("Skimming a game of chess agrees with replaying it, also on a wrong move") {
  const auto game = make_game(find_game(GENERATE("chess", "chess960")));
  Random random(7);
  int refused = 0;
  for (int number = 0; number < 200; ++number) {
    Record record{.position = game->numbered_start(random.below(game->start_count()))};
    for (const auto board = game->board(record.position); !board->ending().over();) {
      const int move = random.below(board->legal_count());
      record.turns.push_back({number % 3 == 0 ? board->move_text(move) : board->pgn_text(move)});
      board->play(move);
    }
    const auto any_turn = [&] { return random.below(static_cast<int>(record.turns.size())); };
    if (number % 2 == 0) record.turns[any_turn()] = Record::Turn(record.turns[any_turn()]);
    const std::string plain = outcome_of([&] { return replay(*game, record); });
    refused += int{plain.find("ply ") != std::string::npos};
    REQUIRE(outcome_of([&] {
              return replay_briskly(*game, record, [](const Board&, int) { return false; });
            }) == plain);
  }
  CHECK(refused > 50);
}

TEST_CASE("A file read in pieces has the same games, numbers and lines") {
  std::string text;
  for (int game = 0; game < 4000; ++game) {
    text += fmt::format("[Event \"{}\"]\n[White \"{}\"]\n\n1. d1-b3 {{a comment{} *\n\n",
                        std::string(100, 'e'), game, game % 500 == 0 ? "" : "}");
  }
  const Scratch scratch;
  const std::string path = scratch.write("games.pgn.gz", gzipped(text));
  const auto describe = [](RecordFile& file, std::vector<std::string>& games) {
    for (;;) {
      try {
        const auto record = file.next();
        if (!record) return;
        games.push_back(
            fmt::format("{} {} {}", record->number, record->where.line, record->players[0]));
      } catch (const BadRecord& error) {
        games.emplace_back(error.what());
      }
    }
  };
  std::vector<std::string> whole;
  RecordFile plain(path);
  describe(plain, whole);

  std::vector<std::string> pieced;
  RecordFile file(path);
  int pieces = 0;
  for (; auto piece = file.next_piece(); ++pieces) describe(*piece, pieced);
  describe(file, pieced);
  CHECK(pieces == 3);
  CHECK(whole.size() == 4000);
  CHECK((pieced == whole));
}

TEST_CASE("The keys under which stores hold positions never change") {
  std::string keys;
  for (const GameInfo& info : all_games()) {
    const auto game = make_game(info);
    const auto board = game->board("");
    std::uint64_t sum = 0;
    for (Random random(1); board->ply() < 60 && !board->ending().over();) {
      roll_die(*board, 1);
      const auto choices = successors(*board);
      board->play(choices[random.below(static_cast<int>(choices.size()))].move);
      sum = derive(sum, position_key(*board));
    }
    append_word(keys, fmt::format("{}={:08x}", info.name, sum >> 32));
  }
  CHECK(keys ==
        "loa=ddcda771 pillar=51344285 pillar-dice=d5c7f1e8 pillar-dice-6=34cf3e4c "
        "bashni=2660ca5f citadel=e960c3e8 dual=bfff1343 shatranj-dice=612f103c "
        "chess=0a98528d chess960=0a98528d ataxx=b6be0bdf");
}

}  // namespace
}  // namespace spar
