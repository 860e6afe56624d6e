#pragma once

#include <string>

#include "tests/support/arena.h"

namespace spar {

// An arena for UCI chess engines that are shell scripts, and say exactly what a test wants.
struct ScriptedArena : Arena {
  // The keys of a config whose games are eight plies long.
  static constexpr const char* kChess =
      "game: chess\nrules: {max_plies: 8}\nstart_from: {book: start.epd}\n";

  ScriptedArena() { write("start.epd", "startpos\n"); }

  // Writes an engine that plays 1. c4 c5 2. Nc3 Nc6 3. g3 g6 4. Bg2 Bg7, and logs to heard.log. The
  // rest are shell commands: for `uci`, for `go` with its move in $m, and for `setoption`, whose
  // words are the arguments.
  void write_engine(std::string_view name, std::string_view greet,
                    std::string_view think = "echo info depth 3 score cp 5",
                    std::string_view set = ":") const {
    write_script(name, fmt::format(R"sh(set -f
while read -r line; do
  echo "$line" >>heard.log
  set -- $line
  case $1 in
    uci) {}; echo uciok;;
    isready) echo readyok;;
    setoption) {};;
    position) plies=$(($# > 3 ? $# - 3 : 0));;
    go) set -- c2c4 c7c5 b1c3 b8c6 g2g3 g7g6 f1g2 f8g7; shift $plies; m=$1; {}; echo bestmove $m;;
    quit) exit;;
  esac
done)sh",
                                   greet, set, think));
  }

  // A match of ./one, with further `player_keys`, against `other`.
  [[nodiscard]] Outcome chess_match(const std::string& player_keys, const std::string& keys = "",
                                    const std::string& other = "./one") const {
    return match("", fmt::format("{}players: [{{name: a, command: ./one, {}}}, {{name: b, "
                                 "command: {}}}]\n{}",
                                 kChess, player_keys, other, keys));
  }

  // A tune of ./one by the lines of `parameters`, with the further `keys` of a tune.
  [[nodiscard]] Outcome chess_tune(const std::string& parameters, const std::string& keys,
                                   const std::string& player = "command: ./one",
                                   const std::string& flags = "") const {
    write("p.csv", parameters);
    write("t.yaml",
          fmt::format("{}players: [{{{}}}]\ntune: {{parameters: p.csv, check_games: 0, {}}}",
                      kChess, player, keys));
    return spar("tune t.yaml --json --cores 1 " + flags);
  }
};

}  // namespace spar
