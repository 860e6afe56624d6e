#include "tests/fuzz/parsers.h"

#include <map>
#include <stdexcept>

#include <nlohmann/json.hpp>

#include "coordinator/model/games.h"
#include "coordinator/runs/identity.h"
#include "coordinator/runs/load_config.h"
#include "coordinator/runs/resolved_config.h"
#include "coordinator/runs/tune/positions_file.h"
#include "coordinator/store/packing.h"
#include "coordinator/views/csv.h"
#include "engine/base/words.h"
#include "engine/games/registry.h"
#include "engine/protocol/engine_option.h"
#include "engine/protocol/go.h"
#include "engine/protocol/info.h"
#include "engine/protocol/position_line.h"
#include "engine/records/book.h"
#include "engine/records/record_file.h"
#include "engine/records/replay.h"
#include "engine/rules/turn.h"
#include "worker/builds/bench.h"
#include "worker/client/address.h"

namespace spar {
namespace {

void insist(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

// For reading back what spar wrote itself, where a refusal is a fault too.
template <class Read>
auto read_back(const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw std::logic_error(error.what());
  }
}

SharedBytes shared(const std::string& bytes) { return std::make_shared<std::string>(bytes); }

// A submitted config touches no disk.
void submit(const std::string& config, const std::string& file, Words overrides = {}) {
  const Config read =
      unpack_config({.config = "run.yaml",
                     .overrides = std::move(overrides),
                     .files = {{"run.yaml", shared(config)}, {"a.csv", shared(file)}}});
  insist(!identity_of(resolved_json(read)).empty(), "a config has no identity");
}

void whole_config(const GameInfo& /*info*/, const std::string& text) { submit(text, "quads, 1"); }

void assignment(const GameInfo& /*info*/, const std::string& text) {
  submit("{game: loa, players: [{name: a}, {engine: e, options: a.csv}], match: {games: 2}}",
         "Hash, 1", {text});
}

void value_lines(const GameInfo& /*info*/, const std::string& text) {
  if (is_plain_text(text) && trim(text) == text && !text.starts_with('\''))
    insist(csv_cells(csv_text(text) + ",1").at(0) == text, "a cell does not read back");
  submit("{game: loa, players: [{weights: a.csv}, {engine: e, options: a.csv}], match: {games: 2}}",
         text);
}

void parameter_lines(const GameInfo& /*info*/, const std::string& text) {
  submit("{game: loa, players: [{engine: e}], tune: {games: 2, parameters: a.csv}}", text);
}

void labelled_positions(const GameInfo& info, const std::string& text) {
  for (const Sample& sample : read_positions_file(*make_game(info), InputFile("set", shared(text))))
    insist(sample.label.result >= 0 && sample.label.result <= 1, "a result is no share of a point");
}

void records(const GameInfo& info, const std::string& text) {
  RecordFile file(InputFile("games", shared(text)),
                  info.has_rules ? Notation::kKnown : Notation::kAnyWords);
  // Each game takes some text, so a reader that gives more games than bytes is stuck.
  for (std::size_t games = 0;; ++games) {
    insist(games <= file.bytes_read(), "a reader does not move on");
    try {
      const auto record = file.next();
      if (!record) return;
      replay(*make_game(info, rules_of(*record, info, {})), *record);
    } catch (const BadRecord& error) {
      insist(is_plain_text(error.what()), "a message is not one line of text");
    }
  }
}

void book(const GameInfo& info, const std::string& text) {
  const auto game = make_game(info);
  const Book read(*game, InputFile("book", shared(text)), kMostPlies);
  for (std::size_t i = 0; i < read.size(); ++i)
    read_back([&] { return open_game(*game, read.at(i)); });
}

// Whatever position is accepted must be playable, and every way to write its moves readable.
void position(const GameInfo& info, const std::string& text) {
  const auto game = make_game(info);
  const auto board = game->board(text);
  const std::string written = board->position_text();
  insist(read_back([&] { return game->board(written)->position_text(); }) == written,
         "a position does not read back");
  if (!info.has_rules || board->ending().over()) return;

  board->roll(static_cast<int>(text.size() % board->die().size()));
  for (int move = 0; move < std::min(board->legal_count(), 40); ++move) {
    for (const auto write : {&Board::move_text, &Board::wire_text, &Board::pgn_text}) {
      insist(read_back([&] { return board->find_move((*board.*write)(move)); }) == move,
             "a move does not read back");
    }
  }
  const std::atomic<bool> never = false;
  board->play(
      game->engine(info.tuned_engine(), {.nodes = 60}, steady_now)->choose(*board, {}, never).move);
  read_back([&] { return game->board(board->position_text()); });
}

// The words after the first are those of a line between a runner and an engine.
void protocol_line(const GameInfo& info, const std::string& text) {
  std::string_view words = text;
  const std::string_view command = take_word(words);
  const auto game = make_game(info);
  if (command == "go") read_go(words);
  if (command == "info") Info().read(words);
  if (command == "setoption") OptionValue::read(words);
  if (command == "position") read_position_line(*game, words);
  if (command == "bench") bench_count_in(words);
  if (command == "bestmove") {
    const auto board = game->board("");
    board->roll(0);
    read_best_move(*game, *board, take_word(words));
  }
  if (const auto option = command == "option" ? EngineOption::read(words) : std::nullopt) {
    insist(option->command(option->usual).find('\n') == std::string::npos,
           "an option's command has two lines");
  }
}

void packed_columns(const GameInfo& /*info*/, const std::string& text) {
  if (count_turns(text)) insist(unpack_moves(pack_moves(text)) == text, "moves do not unpack");
  try {
    unpack_moves(text);
    const std::vector<int> scores = unpack_scores(text);
    insist(unpack_scores(pack_scores(scores)) == scores, "scores do not unpack");
  } catch (const std::runtime_error& damage) {
    throw InputError(damage.what());
  }
}

void address(const GameInfo& /*info*/, const std::string& text) {
  const std::string written = Address::read("--connect", text).text();
  insist(read_back([&] { return Address::read("--connect", written).text(); }) == written,
         "an address does not read back");
}

}  // namespace
}  // namespace spar

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace spar;
  static const std::map<char, void (*)(const GameInfo&, const std::string&)> kParsers = {
      {'a', address},         {'b', book},           {'c', whole_config},
      {'f', position},        {'k', packed_columns}, {'l', labelled_positions},
      {'p', parameter_lines}, {'r', records},        {'s', assignment},
      {'u', protocol_line},   {'w', value_lines}};
  const std::span given(data, size);
  const std::string bytes(given.begin(), given.end());
  if (size < 2 || !kParsers.contains(bytes[0])) return -1;

  // Games count from '0', and 'x' is the external one.
  const auto game = static_cast<std::size_t>(bytes[1] - '0');
  if (game >= all_games().size() && bytes[1] != 'x') return -1;
  try {
    kParsers.at(bytes[0])(bytes[1] == 'x' ? find_game_of_run("external") : all_games()[game],
                          bytes.substr(2));
  } catch (const InputError& error) {
    insist(is_plain_text(error.what()), "a message is not one line of text");
  }
  return 0;
}
