// spar play, with a script for a person.
#include "tests/support/arena.h"
#include "tests/support/catch.h"
#include "tests/support/paths.h"

namespace spar {
namespace {

struct Table : Arena {
  // On a terminal if `environment` is given.
  [[nodiscard]] Outcome play(const std::string& flags, const std::string& typed,
                             std::vector<std::string> environment = {}) const {
    write("typed", typed);
    const std::string command = fmt::format("'{}' play {} <typed", kSpar, flags);
    const std::string line = environment.empty()
                                 ? command
                                 : fmt::format("script -qec \"{}\" /dev/null </dev/null", command);
    return Process(*this, {"-c", line}, std::move(environment), "/bin/sh").wait();
  }
};

TEST_CASE_METHOD(Table, "A person's mistakes cost nothing, and a move can be taken back") {
  const Outcome played =
      play("loa --level 1", "b1-b4\n\x1b[2J\nundo\nmoves\nb1-b3\nundo\nD1B3\r\nresign\n");
  CHECK(played.status == 0);
  CHECK_THAT(played.out, says("You are Black") && says("illegal move") && !says("\x1b") &&
                             says("no move to take back") && says("b1-b3 b1-d3 b1-h1") &&
                             says("The engine wins by resignation: 0-1") &&
                             says("The game:\nd1-b3 "));
}

TEST_CASE_METHOD(Table, "Either side can win a game in the terminal") {
  const std::string mate = "chess --position 'k7/8/1K6/8/8/8/8/7R w - -'";
  CHECK_THAT(play(mate, "hint\nRh8\n").out, says("Try h1h8.") && says("You win by checkmate: 1-0"));
  CHECK_THAT(play(mate + " --side black", "").out,
             says("The engine wins by checkmate") && says("h  g  f  e  d  c  b  a"));
  CHECK_THAT(play("chess --position nonsense", "").err, says("--position"));
  CHECK(play("chess --level 8", "").status == 2);
}

TEST_CASE_METHOD(Table,
                 "A game in the terminal is one that replays, with its dice or its position") {
  const std::string out = play("pillar-dice --seed 5 --level 2", "e2-e4\na2-a3\nh2-h3\n").out;
  CHECK_THAT(out, says("You roll ") && says("The engine rolls "));
  write("game.txt", out.substr(out.find("The game:") + 9));
  CHECK(spar("replay pillar-dice game.txt --json").json()["moves"].size() == 6);
  const std::string ending = play("chess --position 'k7/8/1K6/8/8/8/8/7R w - -'", "Rh8\n").out;
  write("game.txt", ending.substr(ending.find("The game:") + 9));
  CHECK(spar("replay chess game.txt --json").json()["result"] == "1-0");
}

TEST_CASE_METHOD(Table, "The board has colour only on a terminal, and without NO_COLOR") {
  const std::string path = "PATH=/usr/bin:/bin";
  CHECK_THAT(play("loa", "", {path, "TERM=xterm"}).out, says("\x1b[1;36mL"));
  CHECK_THAT(play("loa", "", {path, "TERM=xterm", "NO_COLOR=1"}).out,
             says("Your move") && !says("\x1b"));
}

}  // namespace
}  // namespace spar
