// The formats with a line for each game or position.
#include <unordered_set>

#include <fmt/format.h>

#include "coordinator/exports/exports.h"
#include "coordinator/model/fingerprint.h"
#include "coordinator/store/stored_run.h"
#include "coordinator/views/csv.h"
#include "engine/search/luck_judge.h"
#include "engine/search/score.h"

namespace spar {
namespace {

double first_score(const PlayedGame& game) { return half_points(game.result, kFirst) / 2.0; }

}  // namespace

void export_json_lines(const StoredRun& run, const Write& write) {
  const RuleValues rules = run.unusual_rules();
  run.for_each_game([&](const PlayedGame& game) {
    Json line = {{"number", game.number}, {"game", run.row().game}};
    if (!rules.empty()) line["rules"] = rules;
    line["first"] = game.first;
    line["second"] = game.second;
    line["result"] = result_text(game.result);
    line["ending"] = game.ending;
    if (!game.position.empty()) line["position"] = game.position;
    line["opening_plies"] = game.opening_plies;
    if (game.clock_scale != 1) line["clock_scale"] = game.clock_scale;
    if (game.luck != 0) line["luck"] = static_cast<double>(game.luck) / kLuckPerPoint;
    line["scores"] = game.scores;
    std::ranges::replace(line["scores"], Json(kNoScore), Json());
    line["depths"] = game.depths;
    if (!game.milliseconds.empty()) line["milliseconds"] = game.milliseconds;
    if (!game.fault.empty()) line["fault"] = split(game.fault, '\n');
    line["moves"] = split_words(game.moves);
    write(line.dump() + "\n");
  });
}

void export_csv(const StoredRun& run, const Write& write) {
  write("number,first,second,result,first_score,ending,plies,opening_plies,position,moves\n");
  run.for_each_game([&](const PlayedGame& game) {
    write(fmt::format("{},{},{},{},{},{},{},{},{},{}\n", game.number, csv_text(game.first),
                      csv_text(game.second), result_text(game.result), first_score(game),
                      csv_text(game.ending), game.plies(), game.opening_plies,
                      csv_text(game.position), csv_text(game.moves)));
  });
}

void export_positions(const StoredRun& run, const Write& write) {
  run.require_rules();
  const auto game = run.game();
  std::unordered_set<std::uint64_t> seen;
  run.for_each_game([&](const PlayedGame& played) {
    if (!seen.insert(fingerprint(played)).second) return;
    std::string text;
    replay_chosen_turns(*game, played, [&](const Board& board, int /*move*/, std::size_t turn) {
      if (played.scores[turn] == kNoScore) return;
      const int score = board.mover() == kFirst ? played.scores[turn] : -played.scores[turn];
      text += fmt::format("{} | {} | {:.1f}\n", board.position_text(), score, first_score(played));
    });
    write(text);
  });
}

void export_faults(const StoredRun& run, const Write& write) {
  run.for_each_game([&](const PlayedGame& game) {
    if (game.fault.empty()) return;
    write(fmt::format("Game {}, {} against {}: {}\n\n", game.number, game.first, game.second,
                      fmt::join(split(game.fault, '\n'), "\n  ")));
  });
}

}  // namespace spar
