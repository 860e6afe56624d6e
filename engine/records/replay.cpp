#include "engine/records/replay.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/words.h"
#include "engine/games/registry.h"
#include "engine/rules/turn.h"

namespace spar {
namespace {

// "fromposition" for "From Position".
std::string variant_key(std::string_view name) {
  std::string key = lower_case(name);
  std::erase_if(key, [](char c) { return !is_digit(c) && (c < 'a' || c > 'z'); });
  return key;
}

bool goes_by(const GameInfo& game, const std::string& key) {
  return key == variant_key(game.name) || key == variant_key(game.title) ||
         std::ranges::count(game.variant_names, key, variant_key) > 0;
}

void refuse_another_game(const Record& record, const GameInfo& info) {
  if (!is_of_another_game(record, info)) return;
  throw BadRecord(
      {record.where, fmt::format("game {} is of the variant {}, not {}{}", record.number,
                                 quote(record.variant), info.name, advice_on(record.variant))});
}

OpenedGame set_up(const Game& game, const Record& record) {
  refuse_another_game(record, game.info());
  try {
    return {.board = game.board(record.position)};
  } catch (const InputError& error) {
    throw BadRecord({record.where, fmt::format("game {}: {}", record.number, error.what())});
  }
}

int read_recorded_turn(Board& board, const Record& record, const Record::Turn& turn) {
  try {
    return read_turn(board, turn.text);
  } catch (const InputError& error) {
    throw BadRecord(
        {{.source = record.where.source, .line = turn.line},
         fmt::format("game {}, ply {}: {}", record.number, board.ply() + 1, error.what())});
  }
}

// Under the Laws of chess, these draw a game only if a player claims so.
bool needs_claim(const Ending& ending) {
  return ending.cause == kByRepetition || ending.cause == "quiet_moves" ||
         ending.cause == kByMaxPlies;
}

void play_recorded_turn(const Game& game, const Record& record, OpenedGame& played,
                        const std::function<void(const Board&)>& visit) {
  Board& board = *played.board;
  if (game.info().is_chess && board.ending().over()) board.play_on();
  const int move = read_recorded_turn(board, record, record.turns[board.ply()]);
  if (visit) visit(board);
  play_and_write(board, move, played.moves);
}

void pass_over_unclaimed_draw(const Game& game, const Record& record, Board& board) {
  const bool was_won = record.result == Result::kFirstWins || record.result == Result::kSecondWins;
  if (game.info().is_chess && was_won && needs_claim(board.ending())) board.play_on();
}

}  // namespace

RuleValues rules_of(const Record& record, const GameInfo& info, const RuleValues& overrides) {
  refuse_another_game(record, info);
  RuleValues rules = info.usual_rules();
  try {
    for (const auto& [option, value] : record.rules) info.set_rule(rules, option, value);
  } catch (const InputError& error) {
    throw BadRecord({record.where, error.what()});
  }
  for (const auto& [option, value] : overrides) rules[option] = value;
  return rules;
}

bool is_of_another_game(const Record& record, const GameInfo& info) {
  const std::string variant = variant_key(record.variant);
  if (variant.empty() || !info.has_rules || goes_by(info, variant)) return false;
  // Games other than chess go by many names, so only the name of another of ours rules one out.
  return info.is_chess || std::ranges::any_of(all_games(), [&](const GameInfo& game) {
           return variant == variant_key(game.name) || variant == variant_key(game.title);
         });
}

std::string advice_on(std::string_view variant) {
  for (const GameInfo& game : all_games()) {
    if (goes_by(game, variant_key(variant))) return fmt::format("; its game is {}", game.name);
  }
  return "";
}

OpenedGame replay(const Game& game, const Record& record,
                  const std::function<void(const Board&)>& visit) {
  OpenedGame played = set_up(game, record);
  while (played.board->ply() < std::ssize(record.turns))
    play_recorded_turn(game, record, played, visit);
  pass_over_unclaimed_draw(game, record, *played.board);
  return played;
}

OpenedGame replay_briskly(const Game& game, const Record& record,
                          const std::function<bool(const Board&, int)>& watch) {
  OpenedGame played = set_up(game, record);
  Board& board = *played.board;
  std::vector<std::string_view> turns(record.turns.size());
  std::ranges::transform(record.turns, turns.begin(), &Record::Turn::text);
  int face = 0;
  const std::function note_face = [&](const Board& rolled) { face = rolled.face(); };
  for (bool is_watched = watch(board, face); board.ply() < std::ssize(turns);) {
    if (!is_watched && board.skim(std::span(turns).subspan(board.ply()), played.moves) > 0)
      continue;
    play_recorded_turn(game, record, played, note_face);
    is_watched = is_watched && watch(board, face);
  }
  pass_over_unclaimed_draw(game, record, board);
  return played;
}

OpenedGame replay_opening(const Game& game, const Record& record, int plies) {
  OpenedGame played = set_up(game, record);
  Board& board = *played.board;
  for (const Record::Turn& turn : record.turns) {
    if (board.ply() == plies || board.ending().over()) break;
    play_and_write(board, read_recorded_turn(board, record, turn), played.moves);
  }
  return played;
}

}  // namespace spar
