#include "coordinator/exports/pgn.h"

#include <algorithm>

#include <fmt/format.h>

#include "coordinator/exports/exports.h"
#include "coordinator/store/stored_run.h"
#include "engine/input/words.h"
#include "engine/search/score.h"

namespace spar {
namespace {

std::string score_comment(int score) {
  if (!is_decisive(score)) return fmt::format("{{{:+}}}", score);
  return fmt::format("{{{}M{}}}", score > 0 ? '+' : '-', kWin - std::abs(score));
}

std::string move_text(const PlayedGame& game, Side first_mover) {
  std::vector<std::string> pieces = numbered_turns(game.moves, first_mover);
  if (game.opening_plies > 0) pieces.at(game.opening_plies - 1) += " {book}";
  for (std::size_t i = 0; i < game.scores.size(); ++i) {
    append_word(pieces.at(game.opening_plies + i), score_comment(game.scores[i]));
  }
  pieces.emplace_back(result_text(game.result));

  return wrapped(fmt::format("{}", fmt::join(pieces, " ")));
}

}  // namespace

std::string pgn_tag(std::string_view name, std::string_view value) {
  std::string escaped;
  for (const char c : value) {
    if (c == '"' || c == '\\') escaped += '\\';
    escaped += c;
  }
  return fmt::format("[{} \"{}\"]", name, escaped);
}

std::vector<std::string> numbered_turns(std::string_view moves, Side first_mover) {
  std::vector<std::string> turns;
  for (const std::string_view turn : split_words(moves)) {
    const std::size_t ply = turns.size() + first_mover;
    if (ply % 2 == 0) {
      turns.push_back(fmt::format("{}. {}", 1 + (ply / 2), turn));
    } else {
      turns.push_back(turns.empty() ? fmt::format("1... {}", turn) : std::string(turn));
    }
  }
  return turns;
}

void export_pgn(const StoredRun& run, const Write& write) {
  const auto game = run.game();
  const std::string event =
      run.row().name.empty() ? fmt::format("spar run {}", run.row().id) : run.row().name;
  std::string date = run.row().started.substr(0, run.row().started.find(' '));
  std::ranges::replace(date, '-', '.');
  std::string options;
  for (const auto& [option, value] : run.unusual_rules()) {
    append_word(options, fmt::format("{}={}", option, value));
  }

  run.for_each_game([&](const PlayedGame& played) {
    std::string text;
    const auto tag = [&](std::string_view name, std::string_view value) {
      if (!value.empty()) text.append(pgn_tag(name, value)).push_back('\n');
    };
    tag("Event", event);
    tag("Site", "?");
    tag("Date", date);
    tag("Round", std::to_string(played.number + 1));
    // Rating tools take White to be whoever wins at 1-0, whatever the game calls that side.
    tag("White", played.first);
    tag("Black", played.second);
    tag("Result", result_text(played.result));
    tag("P1", played.first);
    tag("P2", played.second);
    tag("Variant", game->info().title);
    tag("RuleOptions", options);
    tag("SetUp", played.position.empty() ? "" : "1");
    tag("FEN", played.position);
    tag("Ending", played.ending);
    write(fmt::format("{}\n{}\n", text, move_text(played, game->board(played.position)->mover())));
  });
}

}  // namespace spar
