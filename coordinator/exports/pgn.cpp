#include "coordinator/exports/pgn.h"

#include <fmt/core.h>

#include "coordinator/exports/exports.h"
#include "coordinator/store/stored_run.h"
#include "engine/base/words.h"
#include "engine/rules/turn.h"
#include "engine/search/score.h"

namespace spar {
namespace {

// As cutechess and fastchess write it: the score over 100 or a mate in plies, depth, and time.
std::string comment_on(const PlayedGame& game, std::size_t turn) {
  const int score = game.scores[turn];
  const int size = std::abs(score);
  const char sign = score < 0 ? '-' : '+';
  std::string text;
  if (score != kNoScore) {
    text = is_decisive(score) ? fmt::format("{}M{}", sign, kWin - size)
                              : fmt::format("{}{}.{:02}", sign, size / 100, size % 100);
    if (!game.depths.empty()) text.append("/").append(std::to_string(game.depths[turn]));
  }
  if (!game.milliseconds.empty())
    append_word(text, fmt::format("{:.3f}s", game.milliseconds[turn] / 1000.0));
  return text;
}

std::string move_text(const Game& game, const PlayedGame& played) {
  const std::vector<std::string> turns = numbered_turns(game, played.position, played.moves);
  std::string text;
  const auto comment = [&](std::string_view words) {
    if (!words.empty()) text.append(" {").append(words).push_back('}');
  };
  for (int ply = 0; ply < std::ssize(turns); ++ply) {
    append_word(text, turns[ply]);
    if (ply + 1 == played.opening_plies && played.ending != kByRecord) comment("book");
    if (ply >= played.opening_plies) comment(comment_on(played, ply - played.opening_plies));
  }
  // An engine's output must not close the comment, or begin a line with a PGN tag or escape.
  std::string fault = played.fault.substr(0, played.fault.find('\n'));
  std::ranges::replace_if(
      fault, [](char c) { return std::string_view("{}[]%").find(c) != std::string_view::npos; },
      '_');
  comment(fault);
  append_word(text, result_text(played.result));
  return wrapped(text);
}

// The words of the PGN standard.
std::string_view termination_of(std::string_view ending) {
  if (ending == kByTime) return "time forfeit";
  if (ending == kByIllegalMove) return "rules infraction";
  if (is_fault(ending)) return "abandoned";
  return ending == kByResignation || ending == kByAgreement || ending == kByMaxPlies ||
                 ending == kByTablebase
             ? "adjudication"
             : "normal";
}

// A tune's players have names of their own, and the limit of the config's first.
std::string clock_of(const StoredConfig& config, const std::string& name) {
  if (config.players.empty()) return "";
  const auto named = std::ranges::find(config.players, name, &StoredConfig::Player::name);
  return (named == config.players.end() ? config.players.front() : *named).clock;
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

std::string start_tags(const GameInfo& game, std::string_view rule_options,
                       std::string_view position) {
  std::string text;
  if (game.name != "chess") text += pgn_tag("Variant", game.title) + "\n";
  if (!rule_options.empty()) text += pgn_tag("RuleOptions", rule_options) + "\n";
  if (!position.empty()) text += pgn_tag("SetUp", "1") + "\n" + pgn_tag("FEN", position) + "\n";
  return text;
}

std::vector<std::string> numbered_turns(const Game& game, const std::string& position,
                                        std::string_view moves) {
  const auto board = game.board(position);
  const bool is_chess = game.info().is_chess;
  // A FEN ends with its move number.
  std::int64_t ply = board->mover();
  if (is_chess && !position.empty())
    ply += 2 * (plain_integer(split_words(position).back()).value_or(1) - 1);

  std::vector<std::string> turns;
  for (const std::string_view turn : split_words(moves)) {
    std::string& text = turns.emplace_back();
    if (ply % 2 == 0 || turns.size() == 1)
      text = std::to_string(1 + (ply / 2)) + (ply % 2 == 0 ? ". " : "... ");
    ++ply;
    // Replaying is slow, so it is done only where PGN's notation differs from the stored one.
    if (is_chess || !game.info().has_rules) {
      if (board->ending().over()) board->play_on();
      const int move = read_turn(*board, turn);
      text += board->pgn_text(move);
      board->play(move);
    } else {
      text += turn;
    }
  }
  return turns;
}

std::string pgn_of(const Game& game, const PlayedGame& played, const PgnEvent& event) {
  std::string text;
  const auto tag = [&](std::string_view name, std::string_view value) {
    if (!value.empty()) text.append(pgn_tag(name, value)).push_back('\n');
  };
  tag("Event", event.name);
  tag("Site", "?");
  tag("Date", event.date);
  tag("Round", std::to_string(played.number + 1));
  // Rating tools take White to be whoever wins at 1-0, whatever the game calls that side.
  tag("White", played.first);
  tag("Black", played.second);
  tag("Result", result_text(played.result));
  if (!game.info().is_chess) {
    tag("P1", played.first);
    tag("P2", played.second);
  }
  text += start_tags(game.info(), event.rule_options, played.position);
  for (const auto& [name, value] : event.more_tags) tag(name, value);
  tag("Ending", played.ending);
  return fmt::format("{}\n{}\n", text, move_text(game, played));
}

PgnOfRun::PgnOfRun(const StoredRun& run) : run_(&run), game_(run.game()), match_tags_(run) {
  const RunRow& row = run.row();
  event_.name = row.name.empty() ? fmt::format("spar run {}", row.id) : row.name;
  event_.date = row.is_kept() ? "????.??.??" : row.created.substr(0, row.created.find('T'));
  std::ranges::replace(event_.date, '-', '.');
  for (const auto& [option, value] : run.unusual_rules())
    append_word(event_.rule_options, fmt::format("{}={}", option, value));
}

std::string PgnOfRun::operator()(const PlayedGame& played) {
  MatchTags::Tags& tags = event_.more_tags;
  const std::array clocks = {clock_of(run_->config(), played.first),
                             clock_of(run_->config(), played.second)};
  tags = {{clocks[0] == clocks[1] ? "TimeControl" : "WhiteTimeControl", clocks[0]}};
  if (clocks[0] != clocks[1]) tags.emplace_back("BlackTimeControl", clocks[1]);
  if (played.clock_scale != 1)
    tags.emplace_back("ScaleFactor", fmt::format("{}", played.clock_scale));
  std::ranges::copy(match_tags_.of(played), std::back_inserter(tags));
  tags.emplace_back("Termination", termination_of(played.ending));
  return pgn_of(*game_, played, event_);
}

void export_pgn(const StoredRun& run, const Write& write) {
  PgnOfRun pgn(run);
  run.for_each_game([&](const PlayedGame& played) { write(pgn(played)); });
}

}  // namespace spar
