#include <cctype>
#include <iostream>

#include <fmt/format.h>

#include "cli/arguments/game_options.h"
#include "cli/commands/commands.h"
#include "cli/output/board_text.h"
#include "cli/output/log.h"
#include "engine/base/entropy.h"
#include "engine/base/input_error.h"
#include "engine/base/names.h"
#include "engine/base/words.h"
#include "engine/rules/diagram.h"
#include "engine/rules/opening.h"
#include "engine/search/human_game.h"

namespace spar {
namespace {

constexpr std::array<std::string_view, 4> kSides = {"first", "second", "black", "white"};

Side side_of_person(const Arguments& arguments, const Presentation& presentation) {
  const std::array sides = {kFirst, kSecond, presentation.black, other(presentation.black)};
  return sides.at(find_name("side", lower_case(arguments.text("--side", "first")), kSides));
}

HumanGame human_game_of(const Arguments& arguments, const Game& game) {
  const auto seed = arguments.integer("--seed", 0, kMostHumanGameSeed);
  return located({"--position"}, [&] {
    return HumanGame(game, arguments.text("--position"), seed ? *seed : unpredictable());
  });
}

// The game's rules in short, its letters, and what the person can type.
std::string how_to_play_text(const GameInfo& game, Side person) {
  const auto paragraph = [](std::string_view text) {
    return fmt::format("{}\n\n", trim(wrapped(text)));
  };
  std::string text = paragraph(fmt::format("{}: {}.", game.title, game.rules_source));
  for (const std::string_view part : split(game.presentation.how_to_play, '\n'))
    text += paragraph(part);
  text += paragraph(fmt::format("You are {}, in {}. Any tower is written top first.",
                                game.presentation.colour_of(person),
                                person == kFirst ? "capitals" : "small letters"));
  for (const Symbol& piece : game.presentation.pieces) {
    text += wrapped(
        fmt::format("{}: a {} {}.", letter_for(person, piece.letter), piece.meaning, piece.moves));
  }
  return text + "\nType a move, or one of: moves, hint, undo, board, help, resign, quit.\n";
}

// From the person's side. With colour, their pieces and the engine's stand out.
std::string board_from_side(const Board& board, Side person, bool with_colour) {
  std::string drawing = draw_position(board.diagram(), person == kSecond);
  if (!with_colour) return drawing;
  const std::size_t files = drawing.rfind('\n', drawing.size() - 2);
  std::string text;
  for (const char c : drawing.substr(0, files)) {
    if (std::isalpha(static_cast<unsigned char>(c)) != 0) {
      text += fmt::format("\x1b[1;{}m{}\x1b[0m", side_of_letter(c) == person ? 36 : 31, c);
    } else {
      text += c;
    }
  }
  return text + drawing.substr(files);
}

// "N (pawns and knights move)"; empty without a die.
std::string roll_text(const Board& board, const Presentation& presentation) {
  if (!board.has_die()) return "";
  const std::string_view face = board.die()[board.face()].name;
  return fmt::format("{} ({})", face, meaning_of(presentation.faces, face[0]));
}

std::string legal_moves_text(const Board& board) {
  std::vector<std::string> moves(board.legal_count());
  for (int move = 0; move < board.legal_count(); ++move) moves[move] = board.move_text(move);
  std::ranges::sort(moves);
  return std::string(trim(wrapped(fmt::format("{}", fmt::join(moves, " ")))));
}

std::string game_over_text(Ending ending, Side person) {
  constexpr std::array kOutcomes = {"The engine wins", "A draw", "You win"};
  std::string cause(ending.cause);
  std::ranges::replace(cause, '_', ' ');
  return fmt::format("{} by {}: {}", kOutcomes.at(half_points(ending.result, person)), cause,
                     result_text(ending.result));
}

// A game between a person at the terminal and the engine.
class TerminalGame {
 public:
  TerminalGame(const Arguments& arguments, const GameInfo& info)
      : rules_(game_with_rules(arguments, info)),
        setting_(weights_of(arguments, info)),
        level_(arguments.integer("--level", 1, kTopLevel).value_or(kUsualLevel)),
        person_(side_of_person(arguments, info.presentation)),
        game_(human_game_of(arguments, *rules_)) {}

  void play() {
    fmt::print("{}", how_to_play_text(rules_->info(), person_));
    while (!board().ending().over() && take_turn()) {
    }
    if (board().ending().over()) {
      show_board();
      fmt::print("{}\n", game_over_text(board().ending(), person_));
    }
    if (game_.turns().empty()) return;
    const std::string start = standard_position(*rules_, game_.position());
    fmt::print("The game:\n{}{}\n", start.empty() ? "" : fmt::format("[FEN \"{}\"] ", start),
               game_.turns());
  }

 private:
  [[nodiscard]] const Board& board() const { return game_.board(); }

  void show_board() const {
    fmt::print("\n{}\n", board_from_side(board(), person_, may_use_colour()));
  }

  [[nodiscard]] int best_move(int level) const {
    static_cast<void>(std::fflush(stdout));
    const std::atomic<bool> never = false;
    return game_.think(setting_, limit_of_level(level), never).move;
  }

  // False if the person has left.
  bool take_turn() {
    const std::string roll = roll_text(board(), rules_->info().presentation);
    if (board().mover() != person_) {
      const int move = best_move(level_);
      fmt::print("The engine {}plays {}.\n", roll.empty() ? "" : "rolls " + roll + " and ",
                 board().move_text(move));
      game_.play(move);
      return true;
    }
    if (must_pass(board())) {
      fmt::print("You {}must pass.\n", roll.empty() ? "" : "roll " + roll + " and ");
      game_.play(0);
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
        if (!handle_input(trim(line))) return false;
      } catch (const InputError& error) {
        fmt::print("{}\n", error.what());
      }
    }
    return true;
  }

  // False if the person resigns or quits.
  bool handle_input(std::string_view typed) {
    constexpr int kHintLevel = 5;
    const std::string word = lower_case(typed);
    if (word == "resign") {
      const Ending resigned{.result = win_for(other(person_)), .cause = kByResignation};
      fmt::print("{}\n", game_over_text(resigned, person_));
    } else if (word == "moves") {
      fmt::print("{}\n", legal_moves_text(board()));
    } else if (word == "hint") {
      fmt::print("Try {}.\n", board().move_text(best_move(std::max(level_, kHintLevel))));
    } else if (word == "undo") {
      if (!game_.take_back(person_)) fmt::print("There is no move to take back.\n");
    } else if (word == "board") {
      show_board();
    } else if (word == "help" || word == "?") {
      fmt::print("{}", how_to_play_text(rules_->info(), person_));
    } else if (!word.empty() && word != "quit") {
      game_.play(typed);
    }
    return word != "resign" && word != "quit";
  }

  std::unique_ptr<Game> rules_;
  BuiltIn setting_;
  int level_;
  Side person_;
  HumanGame game_;
};

}  // namespace

Command play_command() {
  return {.name = "play",
          .summary = "Play against the engine in the terminal",
          .example = "spar play pillar-dice --level 4 --side black",
          .options = {kGameOption,
                      {.name = "--level",
                       .value = "N",
                       .help = "engine strength, from 1 to 7 (default: 3)"},
                      {.name = "--side",
                       .value = "SIDE",
                       .help = "yours: first (the default), second, black or white",
                       .choices = choices_of<kSides>},
                      kWeightsOption,
                      {.name = "--position", .value = "TEXT", .help = "the start position"},
                      {.name = "--seed",
                       .value = "N",
                       .help = "for the dice, or the start of chess960 (default: random)"},
                      kRuleOption},
          .run = [](const Arguments& arguments) {
            TerminalGame(arguments, game_of(arguments)).play();
          }};
}

}  // namespace spar
