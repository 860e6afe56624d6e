// Usage: mock_engine GAME HABIT [LOG]
// The built-in engine with one habit, good or bad. It appends its process id and all that it hears
// to LOG.
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <iostream>
#include <mutex>
#include <span>

#include "engine/base/words.h"
#include "engine/games/registry.h"
#include "engine/protocol/engine_server.h"

namespace spar {
namespace {

[[noreturn]] void freeze() {
  while (true) pause();
}

// The name of an option stands between "name " and `after`.
std::string with_name_reversed(std::string line, std::string_view after) {
  const std::size_t name = line.find("option name ");
  const std::size_t end = line.find(after);
  if (name != std::string::npos && end != std::string::npos &&
      !line.starts_with("setoption name Threads"))
    std::reverse(line.begin() + static_cast<int>(name) + 12, line.begin() + static_cast<int>(end));
  return line;
}

std::string with_score_rescaled(std::string line) {
  const std::size_t cp = line.find(" cp ");
  if (cp == std::string::npos) return line;
  std::size_t digits = 0;
  const int score = std::stoi(line.substr(cp + 4), &digits);
  return line.replace(cp + 4, digits, std::to_string(score * 3 / 10));
}

class Mock {
 public:
  Mock(std::string_view game, std::string habit, const std::string& log)
      : habit_(std::move(habit)),
        log_(log, std::ios::app),
        game_(make_game(find_game(game))),
        engine_server_(*game_, game_->info().tuned_engine(),
                       [this](std::string_view line) { say(std::string(line)); }) {}

  void run() {
    log_ << "started " << getpid() << '\n' << std::flush;
    if (habit_ == "stillborn") die("cannot load the network");
    if (habit_ == "mute") freeze();
    if (habit_ == "parent" && fork() == 0) {
      log_ << "started " << getpid() << '\n' << std::flush;
      freeze();
    }
    for (std::string line; std::getline(std::cin, line);) {
      log_ << line << '\n' << std::flush;
      if (habit_ == "disguised") line = with_name_reversed(line, " value ");
      if (habit_ == "heedless") line = line.substr(0, line.find(" searchmoves "));
      if (!intercepts(line) && !engine_server_.handle(line)) return;
    }
    if (habit_ == "parent") freeze();
  }

 private:
  [[noreturn]] static void die(std::string_view last_words) {
    std::cerr << last_words << '\n';
    _exit(3);
  }

  void print(const std::string& text) {
    const std::scoped_lock lock(output_);
    std::cout << text << (habit_ == "crlf" ? "\r\n" : "\n") << std::flush;
  }

  // True if the line is not passed on to the engine.
  bool intercepts(const std::string& line) {
    if (line.ends_with("newgame")) {
      searches_ = 0;
      ++games_;
      if (habit_ == "one-game" && games_ == 2) die("one game is enough");
      if (habit_ == "tired" && games_ == 2) freeze();
    }
    if (habit_ == "touchy" && line.starts_with("setoption name Mock Fraction") &&
        !line.ends_with(" 0.5"))
      die("division by zero");
    if (line.starts_with("setoption name Mock") || line.starts_with("setoption name Threads"))
      return true;
    if (habit_ == "slow" && line == "stop") engine_server_.handle("go nodes 1");
    if (habit_ == "liar" && line == "query p1turn") engine_server_.handle("position startpos");
    if (habit_ == "cheat" && line.starts_with("position")) {
      engine_server_.handle("position startpos");
      return true;
    }
    if (habit_ == "cheat" && line.starts_with("go")) {
      print("bestmove a1a1");
      return true;
    }
    if (!line.starts_with("go")) return false;
    if (line.find(" searchmoves ") != std::string::npos) {
      if (habit_ == "pedant") die("unknown word in go");
      if (habit_ == "picky" && line.ends_with("d4")) die("not that move");
      if (habit_ == "hasty") {
        print("info depth 1 score cp 0\nbestmove" + line.substr(line.rfind(' ')));
        return true;
      }
    }
    if (habit_ == "stderr") std::cerr << std::string(100'000, '.') << '\n';
    return ++searches_ == 3 && errs();
  }

  // On its third move of a game.
  bool errs() {
    if (habit_ == "crash") die("assertion failed \xff\x1b[2J");
    if (habit_ == "even-crash" && games_ % 2 == 0) die("not this game");
    if (habit_ == "rare-crash" && games_ % 4 == 0) die("not this game");
    if (habit_ == "signal") static_cast<void>(raise(SIGKILL));
    if (habit_ == "hang" || habit_ == "parent") freeze();
    while (habit_ == "flood") print("info depth 1");
    if (habit_ == "illegal") print("bestmove a1a1}");
    if (habit_ == "none") print("bestmove (none)");
    return habit_ == "illegal" || habit_ == "none" || habit_ == "slow";
  }

  void say(std::string line) {
    if (line == "uciok" || line == "ugiok") {
      print("option name Threads type spin default 1 min 1 max 8");
      print("option name Mock  Move Overhead type spin default 10 min 0 max 100");
      print("option name Mock Style type combo default Very Solid var Very Solid var Wild");
      print("option name Mock Note type string default <empty>");
      print("option name Mock Clear type button");
      print("option name Mock Fraction type string default 0.5");
    }
    if (habit_ == "disguised") line = with_score_rescaled(with_name_reversed(line, " type "));
    if (habit_ == "scoreless" && line.starts_with("info")) return;
    if (line.starts_with("bestmove")) {
      if (habit_ == "readyok") print("readyok");
      if (habit_ == "bounds") print("info depth 50 score cp 999 lowerbound");
      if (habit_ == "multipv") print("info depth 50 multipv 2 score cp -999");
      if (habit_ == "chatter")
        print("info string score cp 7\n\n" + std::string(200'000, ' ') + "bestmove a1a1");
      if (habit_ == "ponder") line += " ponder a2a3";
      if (habit_ == "twice") line += "\n" + line;
    }
    print(line);
  }

  std::string habit_;
  std::ofstream log_;
  std::mutex output_;
  int games_ = 0;
  int searches_ = 0;
  std::unique_ptr<Game> game_;
  EngineServer engine_server_;
};

}  // namespace
}  // namespace spar

int main(int argc, char** argv) {
  const std::span words(argv, argc);
  try {
    if (words.size() < 3) return 2;
    spar::Mock(words[1], words[2], words.size() > 3 ? words[3] : "/dev/null").run();
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
