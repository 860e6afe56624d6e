#include <set>

#include "engine/games/registry.h"
#include "engine/records/book.h"
#include "engine/rules/opening.h"
#include "engine/search/human_game.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"

namespace spar {
namespace {

std::unique_ptr<Game> chess960(const char* is_double = "false") {
  const GameInfo& info = find_game("chess960");
  RuleValues rules = info.usual_rules();
  info.set_rule(rules, "double", is_double);
  return make_game(info, rules);
}

std::string after_960(const std::string& position, const std::string& moves = "") {
  return open_game(*chess960(), {.position = position, .moves = moves}).board->position_text();
}

TEST_CASE("The starts of Chess960 have Scharnagl's numbers") {
  const auto game = chess960();
  CHECK(game->numbered_start(0) == "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1");
  CHECK(game->numbered_start(518) == "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - 0 1");
  CHECK(game->numbered_start(959) == "rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/RKRNNQBB w CAca - 0 1");
  std::set<std::string> starts;
  for (int number = 0; number < game->start_count(); ++number)
    starts.insert(game->numbered_start(number));
  CHECK(starts.size() == 960);

  CHECK(chess960("true")->start_count() == 960 * 960);
  CHECK(chess960("true")->numbered_start(959) ==
        "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/RKRNNQBB w CAhf - 0 1");
  CHECK(HumanGame(*game, "", 1).position() != HumanGame(*game, "", 2).position());
}

TEST_CASE("X-FEN's castling rights are those of the outermost rooks") {
  CHECK(after_960("rr2k1rr/8/8/8/8/8/8/RR2K1RR w KQkq -") ==
        "rr2k1rr/8/8/8/8/8/8/RR2K1RR w HAha - 0 1");
  CHECK(after_960("rr2k1rr/8/8/8/8/8/8/RR2K1RR w GQb -") ==
        "rr2k1rr/8/8/8/8/8/8/RR2K1RR w GAb - 0 1");
  const auto why = [](const char* fen) { return refusal([&] { return after_960(fen); }); };
  CHECK_THAT(why("4k3/8/8/8/8/8/8/R3K3 w K -"), says("needs its king and rook"));
  CHECK_THAT(why("4k3/8/8/8/8/8/4K3/R7 w A -"), says("needs its king and rook"));
  CHECK_THAT(why("4k3/8/8/8/8/8/8/4K1RR w GH -"), says("one rook on each wing"));
  CHECK_THAT(why("4k3/8/8/8/8/8/8/4K1RR w 1 -"), says("rooks' files"));
}

TEST_CASE("In Chess960 the king or the rook may castle without moving") {
  CHECK(after_960("k7/8/8/8/8/8/8/6KR w H -", "g1h1") == "k7/8/8/8/8/8/8/5RK1 b - - 1 1");
  CHECK(after_960("k7/8/8/8/8/8/8/3RK3 w D -", "O-O-O") == "k7/8/8/8/8/8/8/2KR4 b - - 1 1");
  CHECK(after_960("k7/8/8/8/8/8/8/5KR1 w G -", "f1g1") == "k7/8/8/8/8/8/8/5RK1 b - - 1 1");
  CHECK(after_960("k7/8/8/8/8/8/8/4K2R w H -", "e1g1") == "k7/8/8/8/8/8/8/5RK1 b - - 1 1");
  // One step to where castling would end is just a step.
  CHECK(after_960("k7/8/8/8/8/8/8/5K1R w H -", "f1g1") == "k7/8/8/8/8/8/8/6KR b - - 1 1");
  // The rook on b1 shields c1 only until it moves.
  CHECK_THAT(refusal([] { return after_960("7k/8/8/8/8/8/8/rR2K3 w B -", "O-O-O"); }),
             says("illegal move"));
}

TEST_CASE_METHOD(Scratch, "A book of Chess960 that is given to chess names its game") {
  const std::string start = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w ";
  const std::string text =
      GENERATE_COPY(start + "HFhf - 0 1\n", start + "KQkq -\n",
                    "[Variant \"fischerandom\"]\n[FEN \"" + start + "KQkq - 0 1\"]\n\n1. e4 *\n");
  const InputFile file(write("book", text));
  CHECK(Book(*chess960(), file, kMostPlies).size() == 1);
  CHECK_THAT(refusal([&] { return Book(*make_game(find_game("chess")), file, kMostPlies); }),
             EndsWith(" is chess960"));
}

}  // namespace
}  // namespace spar
