#include <iostream>

#include <fmt/core.h>

#include "cli/game_options.h"
#include "cli/log.h"
#include "cli/text/duel_text.h"
#include "engine/entropy.h"
#include "engine/game/duel.h"
#include "engine/game/opening.h"
#include "engine/input/input_error.h"
#include "engine/input/names.h"
#include "engine/input/words.h"

namespace spar {
namespace {

constexpr std::array<std::string_view, 4> kSides = {"first", "second", "black", "white"};

Side side_of_person(const Arguments& arguments, const Look& look) {
  const std::array sides = {kFirst, kSecond, look.black, other(look.black)};
  return sides.at(find_name("side", lower_case(arguments.text("--side", "first")), kSides));
}

Duel duel_of(const Arguments& arguments, const Game& game) {
  const auto seed = arguments.integer("--seed", 0, kMostDuelSeed);
  return located({"--position"}, [&] {
    return Duel(game, arguments.text("--position"), seed ? *seed : unpredictable());
  });
}

// A person at the terminal, and the engine.
class Sitting {
 public:
  Sitting(const Arguments& arguments, const GameInfo& info)
      : game_(game_with_rules(arguments, info)),
        setting_(weights_of(arguments, info)),
        level_(arguments.integer("--level", 1, kTopLevel).value_or(kUsualLevel)),
        person_(side_of_person(arguments, info.look)),
        duel_(duel_of(arguments, *game_)) {}

  void play() {
    fmt::print("{}", duel_help_text(game_->info(), person_));
    while (!board().ending().over() && take_turn()) {
    }
    if (board().ending().over()) {
      show_board();
      fmt::print("{}\n", duel_end_text(board().ending(), person_));
    }
    if (duel_.turns().empty()) return;
    const std::string start = standard_position(*game_, duel_.position());
    fmt::print("The game:\n{}{}\n", start.empty() ? "" : fmt::format("[FEN \"{}\"] ", start),
               duel_.turns());
  }

 private:
  [[nodiscard]] const Board& board() const { return duel_.board(); }

  void show_board() const {
    fmt::print("\n{}\n", duel_board_text(board(), person_, may_use_colour()));
  }

  [[nodiscard]] int best_move(int level) const {
    static_cast<void>(std::fflush(stdout));
    const std::atomic<bool> never = false;
    return duel_.think(setting_, limit_of_level(level), never).move;
  }

  // False if the person has left.
  bool take_turn() {
    const std::string roll = roll_text(board(), game_->info().look);
    if (board().mover() != person_) {
      const int move = best_move(level_);
      fmt::print("The engine {}plays {}.\n", roll.empty() ? "" : "rolls " + roll + " and ",
                 board().move_text(move));
      duel_.play(move);
      return true;
    }
    if (must_pass(board())) {
      fmt::print("You {}must pass.\n", roll.empty() ? "" : "roll " + roll + " and ");
      duel_.play(0);
      return true;
    }
    show_board();
    if (!roll.empty()) fmt::print("You roll {}.\n", roll);
    return ask_for_move();
  }

  bool ask_for_move() {
    for (const int ply = board().ply(); board().ply() == ply;) {
      fmt::print("Your move, as in {}: ", board().move_text(0));
      static_cast<void>(std::fflush(stdout));
      std::string line;
      if (!std::getline(std::cin, line)) {
        fmt::print("\n");
        return false;
      }
      try {
        if (!obey(trim(line))) return false;
      } catch (const InputError& error) {
        fmt::print("{}\n", error.what());
      }
    }
    return true;
  }

  bool obey(std::string_view typed) {
    constexpr int kHintLevel = 5;
    const std::string word = lower_case(typed);
    if (word == "resign") {
      const Ending resigned{.result = win_for(other(person_)), .cause = kByResignation};
      fmt::print("{}\n", duel_end_text(resigned, person_));
    } else if (word == "moves") {
      fmt::print("{}\n", legal_moves_text(board()));
    } else if (word == "hint") {
      fmt::print("Try {}.\n", board().move_text(best_move(std::max(level_, kHintLevel))));
    } else if (word == "undo") {
      if (!duel_.take_back(person_)) fmt::print("There is no move to take back.\n");
    } else if (word == "board") {
      show_board();
    } else if (word == "help" || word == "?") {
      fmt::print("{}", duel_help_text(game_->info(), person_));
    } else if (!word.empty() && word != "quit") {
      duel_.play(typed);
    }
    return word != "resign" && word != "quit";
  }

  std::unique_ptr<Game> game_;
  BuiltIn setting_;
  int level_;
  Side person_;
  Duel duel_;
};

}  // namespace

Command play_command() {
  return {.name = "play",
          .summary = "Play against the engine in the terminal",
          .example = "spar play pillar-dice --level 4 --side black",
          .options = {kGameOption,
                      {.name = "--level",
                       .value = "N",
                       .help = "its strength, from 1 to 7 (default: 3)"},
                      {.name = "--side",
                       .value = "SIDE",
                       .help = "yours: first (the default), second, black or white",
                       .choices = choices_of<kSides>},
                      kWeightsOption,
                      {.name = "--position", .value = "TEXT", .help = "where to begin"},
                      {.name = "--seed", .value = "N", .help = "of the dice (default: any)"},
                      kRuleOption},
          .run = [](const Arguments& arguments) { Sitting(arguments, game_of(arguments)).play(); }};
}

}  // namespace spar
