#include <map>
#include <set>

#include <fmt/core.h>

#include "engine/base/names.h"
#include "engine/base/random.h"
#include "engine/games/registry.h"
#include "engine/rules/diagram.h"
#include "engine/rules/turn.h"
#include "engine/search/guide.h"
#include "engine/search/self_play.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace spar {
namespace {

// How to turn a game's texts into those of the same game with the colours exchanged.
struct Mirror {
  int ranks = 8;  // 0 if the ranks stay as they are.
  bool flips_files = false;

  static Mirror of(std::string_view game) {
    if (game == "loa" || game == "ataxx") return {.ranks = 0};
    return {.ranks = game == "pillar-dice-6" ? 6 : 8,
            .flips_files = game == "bashni" || game == "citadel"};
  }

  // All starts but those of loa and ataxx are their own mirror images.
  [[nodiscard]] std::string start(std::string text) const {
    if (text.starts_with('x')) return "o5x/7/7/7/7/7/x5o o 0 1";
    text[text.find(" w") + 1] = 'b';
    for (char& c : text) {
      if (ranks == 0 && (c == 'L' || c == 'l')) c = c == 'L' ? 'l' : 'L';
    }
    return text;
  }

  [[nodiscard]] std::string turn(std::string text) const {
    if (flips_files && (text[0] == 'L' || text[0] == 'R')) text[0] = text[0] == 'L' ? 'R' : 'L';
    for (std::size_t i = 0; ranks > 0 && i + 1 < text.size(); ++i) {
      if (!parse_square(text.substr(i, 2))) continue;
      if (flips_files) text[i] = static_cast<char>('a' + 'h' - text[i]);
      text[i + 1] = static_cast<char>('1' + '0' + ranks - text[i + 1]);
    }
    return text;
  }
};

std::array<int, 2> pieces_on(const Board& board) {
  const std::string text = diagram_text(board.diagram());
  std::array<int, 2> pieces{};
  for (std::size_t i = 0; text[i] != ' '; ++i) {
    if (text[i] >= 'A' && text[i] != '~' && (i == 0 || text[i - 1] != '='))
      ++pieces[side_of_letter(text[i])];
  }
  return pieces;
}

std::vector<double> terms_of(const Game& game, const Board& board) {
  std::vector<double> terms(game.info().weights.size());
  game.count_terms(board, terms);
  return terms;
}

void check_pieces(std::string_view game, std::array<int, 2> before, std::array<int, 2> after) {
  const int gained = after[0] + after[1] - before[0] - before[1];
  if (game.starts_with("pillar") || game == "bashni" || game == "citadel") {
    REQUIRE(after == before);
  } else if (game == "ataxx") {
    REQUIRE((gained == 0 || gained == 1));
  } else if (game == "dual") {
    REQUIRE((gained >= -5 && gained <= 1));
  } else {
    REQUIRE((gained == 0 || gained == -1));
  }
}

TEST_CASE("In random play of every game, text, hashes, pieces and mirrored colours hold") {
  for (const GameInfo& info : all_games()) {
    const auto game = make_game(info);
    const Mirror mirror = Mirror::of(info.name);
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
      Random random(seed);
      const auto board = game->board("");
      const auto image = game->board(mirror.start(board->position_text()));
      while (!board->ending().over()) {
        INFO(info.name << " " << board->position_text());
        REQUIRE(terms_of(*game, *image) == terms_of(*game, *board));
        const std::array<int, 2> pieces = pieces_on(*board);

        roll_die(*board, seed);
        const int move = random.below(board->legal_count());
        REQUIRE(board->find_move(board->move_text(move)) == move);
        REQUIRE(board->find_move(board->wire_text(move)) == move);
        REQUIRE(board->find_move(board->pgn_text(move)) == move);
        std::string turn;
        play_and_write(*board, move, turn);
        image->play(read_turn(*image, mirror.turn(turn)));
        check_pieces(info.name, pieces, pieces_on(*board));

        const auto fresh = game->board(board->position_text());
        REQUIRE(fresh->position_text() == board->position_text());
        REQUIRE(fresh->symmetric_hash() == board->symmetric_hash());
        REQUIRE(fresh->perft(1) == board->perft(1));
        if (!board->ending().over()) REQUIRE(terms_of(*game, *fresh) == terms_of(*game, *board));
      }
      REQUIRE(image->ending().cause == board->ending().cause);
    }
  }
}

// Everything that rules_revision stands for, over seeded random games.
std::uint64_t hash_of_random_play(const GameInfo& info) {
  std::uint64_t hash = 0;
  const auto play = [&](const RuleValues& rules, std::uint64_t seed) {
    const auto game = make_game(info, rules);
    auto [board, moves] = open_game(*game, {.random_plies = 6, .seed = seed});
    for (Random random(seed); !board->ending().over();) {
      roll_die(*board, seed);
      hash = derive(hash, board->position_text());
      for (int move = 0; move < board->legal_count(); ++move)
        hash = derive(hash, board->move_text(move));
      const int move = random.below(board->legal_count());
      hash = derive(derive(hash, board->wire_text(move)), board->pgn_text(move));
      play_and_write(*board, move, moves);
    }
    const Ending ending = board->ending();
    hash = derive(derive(derive(hash, moves), result_text(ending.result)), ending.cause);
  };
  std::uint64_t seed = 0;
  for (; seed < 10; ++seed) play(info.usual_rules(), seed);
  for (const RuleOption& option : info.rules) {
    for (const std::string_view choice : option.choices) {
      RuleValues rules = info.usual_rules();
      info.set_rule(rules, option.name, choice);
      play(rules, seed++);
    }
  }
  return hash;
}

TEST_CASE("The course of a game changes only with its rules revision") {
  // Add a row for a new revision, and leave the old rows as they are.
  const std::map<std::pair<std::string_view, int>, std::uint64_t> pinned = {
      {{"loa", 1}, 0x52580d1bc5d235f7},         {{"pillar", 1}, 0xd82fcfeb0f50c41d},
      {{"pillar-dice", 1}, 0xcdbf1266f6419ef8}, {{"pillar-dice-6", 1}, 0x169ef48fb184d9b5},
      {{"bashni", 1}, 0xf7aaafbcc792c312},      {{"citadel", 1}, 0x9bb3584c5b1bacf9},
      {{"dual", 1}, 0x8f6abe5a57eed9ed},        {{"shatranj-dice", 1}, 0x830ecfb78bbfa1ff},
      {{"chess", 1}, 0xe0ef5b8c9535050a},       {{"chess960", 1}, 0x9ed3d10cbcc02c3f},
      {{"ataxx", 1}, 0xc01df4fc2e99e674},
  };
  for (const GameInfo& info : all_games()) {
    const std::uint64_t hash = hash_of_random_play(info);
    INFO(
        fmt::format("Random play of {} hashes to {:#018x}. If that has changed on purpose, raise "
                    "rules_revision in its GameInfo, and add a row here.",
                    info.name, hash));
    const auto row = pinned.find({info.name, info.rules_revision});
    CHECK((row != pinned.end() && row->second == hash));
  }
}

TEST_CASE("A game says whether it has rules, an evaluation and an engine") {
  for (const GameInfo& info : all_games()) {
    CHECK((info.has_rules && info.has_evaluation && info.has_engine));
  }
  const GameInfo& external = find_game_of_run("external");
  CHECK_FALSE((external.has_rules || external.has_evaluation || external.has_engine));
  CHECK_THAT(refusal([&] { return make_game(external)->engine({}, {}, steady_now); }),
             says("no engine"));
}

TEST_CASE("Every game ships a tuned value for each of its weights") {
  for (const GameInfo& info : all_games()) CHECK(names_of(info.tuned) == names_of(info.weights));
}

TEST_CASE("An opening depends on its seed alone, and different seeds give different openings") {
  const auto game = loa_game();
  std::set<std::string> openings;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Opening opening{.moves = "D1B3", .random_plies = 7, .seed = seed};
    const OpenedGame opened = open_game(*game, opening);
    REQUIRE(opened.moves == open_game(*game, opening).moves);
    REQUIRE(opened.board->ply() == 8);
    REQUIRE_THAT(opened.moves, StartsWith("d1-b3 "));
    openings.insert(opened.moves);
  }
  CHECK(openings.size() == 200);
}

TEST_CASE("A random opening that ends the game is drawn again") {
  // Many of Black's moves here win at once.
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Opening opening{.position = "l6l/8/8/8/3L1L2/8/8/8 w", .random_plies = 1, .seed = seed};
    REQUIRE_FALSE(open_game(*loa_game(), opening).board->ending().over());
  }
}

TEST_CASE("Self-play repeats exactly, and a change of one weight shows in its hash") {
  const auto game = loa_game();
  BuiltIn weights = game->info().tuned_engine();
  const SelfPlay first = self_play(*game, weights, {.nodes = 100}, 3);
  CHECK(self_play(*game, weights, {.nodes = 100}, 3).hash == first.hash);
  ++weights[0];
  CHECK(self_play(*game, weights, {.nodes = 100}, 3).hash != first.hash);
}

TEST_CASE("The generator is SplitMix64") {
  // The first outputs of the reference implementation for the seed 0.
  Random random(0);
  CHECK(random.next() == 0xe220a8397b1dcdaf);
  CHECK(random.next() == 0x6e789e6aa1b965f4);
}

TEST_CASE("Guided random plies are drawn from the best-rated moves alone") {
  // Only b1-d3 and its three mirror images take a piece from b1's class of squares to d3's.
  const auto game = loa_game();
  Guide guide{.among = 4, .weights = Weights(game->info().weights.size())};
  guide.weights[game->info().find_tunable("square_d3").index] = 1;
  guide.weights[game->info().find_tunable("square_b1").index] = -1;
  std::set<std::string> drawn;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    drawn.insert(open_game(*game, {.random_plies = 1, .seed = seed}, guide).moves);
  }
  CHECK(drawn == std::set<std::string>{"b1-d3", "g1-e3", "b8-d6", "g8-e6"});
}

}  // namespace
}  // namespace spar
