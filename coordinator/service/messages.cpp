#include "coordinator/service/messages.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "coordinator/store/packing.h"
#include "engine/input/words.h"
#include "engine/search/score.h"

namespace spar {
namespace {

void require(bool condition, const char* what) {
  if (!condition) throw Refusal(grpc::StatusCode::INVALID_ARGUMENT, what);
}

void write_weights(const Weights& weights, v1::BuiltIn& message) {
  message.mutable_weights()->Assign(weights.begin(), weights.end());
}

// Programs that are alike but stand in two places may play unlike, by the files beside them.
bool has_lookalike(const External& external, const Config& config) {
  return std::ranges::any_of(config.playing(), [&](const SharedPlayer& player) {
    const External* other = player->external.get();
    return other != nullptr && other->digest == external.digest &&
           other->program != external.program;
  });
}

void write_external(const Player& player, const Config& config, v1::External& message) {
  const External& external = *player.external;
  message.set_protocol(external.protocol == Protocol::kUci ? v1::External::PROTOCOL_UCI
                                                           : v1::External::PROTOCOL_UGI);
  message.set_engine(external.engine);
  message.set_digest(external.digest);
  message.set_any_name(!external.command.empty() && !has_lookalike(external, config));
  message.set_commit(external.commit);
  message.set_bench(external.bench);
  for (const OptionValue& option : player.options) {
    v1::External::Option& added = *message.add_options();
    added.set_name(option.name);
    added.set_value(option.value);
    if (external.option_files.empty()) continue;
    const auto file = external.option_files.find(option_key(option.name));
    if (file != external.option_files.end()) added.set_digest(file->second);
  }
  message.set_submitted(external.is_submitted);
  message.set_time_margin_ns(external.margin.count());
  message.set_timeout_ns(external.timeout.count());
}

void write_player(const Player& player, const Config& config, double clock_scale,
                  v1::Player& message) {
  message.set_name(player.name);
  if (player.external) {
    write_external(player, config, *message.mutable_external());
  } else {
    const auto& [weights, search] = player.built_in;
    write_weights(weights, *message.mutable_built_in());
    message.mutable_built_in()->mutable_search()->Assign(search.begin(), search.end());
  }
  const auto scaled = [&](Duration time) {
    return std::llround(std::ceil(static_cast<double>(time.count()) * clock_scale));
  };
  v1::Limit& limit = *message.mutable_limit();
  limit.set_nodes(player.limit.nodes);
  limit.set_depth(player.limit.depth);
  limit.set_movetime_ns(scaled(player.limit.movetime));
  limit.set_clock_ns(scaled(player.limit.clock));
  limit.set_increment_ns(scaled(player.limit.increment));
  limit.set_moves_per_period(player.limit.period);
}

void write_adjudication(const Adjudication& rule, v1::Adjudication& message) {
  message.set_score(rule.score);
  message.set_moves(rule.moves);
  message.set_after_plies(rule.after_plies);
}

// What all the games of a run have in common.
void write_conditions(const Config& config, v1::Batch& batch) {
  batch.set_game(std::string(config.game->name));
  batch.mutable_rules()->insert(config.rules.begin(), config.rules.end());
  batch.set_threads(config.threads());
  if (const Guide guide = config.guide(); guide.among > 0) {
    batch.mutable_guide()->set_random_among(guide.among);
    write_weights(guide.weights, *batch.mutable_guide()->mutable_evaluation());
  }
  if (config.resign) write_adjudication(*config.resign, *batch.mutable_resign());
  if (config.draw) write_adjudication(*config.draw, *batch.mutable_draw());
}

Result read_result(v1::Result result) {
  switch (result) {
    case v1::RESULT_FIRST_WINS:
      return Result::kFirstWins;
    case v1::RESULT_DRAW:
      return Result::kDraw;
    case v1::RESULT_SECOND_WINS:
      return Result::kSecondWins;
    default:
      throw Refusal(grpc::StatusCode::INVALID_ARGUMENT, "a game has no result");
  }
}

std::vector<int> read_per_turn(const google::protobuf::RepeatedField<std::uint32_t>& given,
                               const v1::PlayedGame& game) {
  require(given.empty() || given.size() == game.scores_size(), "depths and times go with scores");
  std::vector<int> values;
  values.reserve(given.size());
  for (const std::uint32_t value : given)
    values.push_back(static_cast<int>(std::min<std::uint32_t>(value, kLargestPacked)));
  return values;
}

std::string read_fault(const v1::PlayedGame& game) {
  require(!is_fault(game.ending()) || game.result() != v1::RESULT_DRAW, "a fault loses its game");
  if (game.fault().empty()) return "";
  const Trouble fault = read_trouble(game.fault());
  std::string text = fault.what();
  for (const std::string& line : fault.evidence()) text.append("\n").append(line);
  return text;
}

PlayedGame read_game(const v1::PlayedGame& game) {
  constexpr std::size_t kLongestEnding = 32;
  const std::int64_t turns = count_turns(game.moves()).value_or(-1);
  require(turns >= 0, "moves must be ASCII words with single spaces between them");
  require(turns <= kMostPlies && turns == std::int64_t{game.opening_plies()} + game.scores_size(),
          "a game needs one score for each turn after its opening");
  require(std::ranges::all_of(
              game.scores(),
              [](int score) { return (score >= -kWin && score <= kWin) || score == kNoScore; }),
          "a score is out of range");
  require(!game.ending().empty() && game.ending().size() <= kLongestEnding &&
              std::ranges::all_of(game.ending(),
                                  [](char c) { return c == '_' || (c >= 'a' && c <= 'z'); }),
          "an ending must be a short lower-case word");
  return {.moves = game.moves(),
          .opening_plies = static_cast<int>(game.opening_plies()),
          .scores = {game.scores().begin(), game.scores().end()},
          .result = read_result(game.result()),
          .ending = game.ending(),
          .depths = read_per_turn(game.depths(), game),
          .milliseconds = read_per_turn(game.milliseconds(), game),
          .fault = read_fault(game)};
}

}  // namespace

v1::Batch write_batch(const Scheduler& scheduler, Assignment assignment, double clock_scale) {
  const Range range = assignment.range;
  v1::Batch batch;
  batch.mutable_id()->set_run_key(scheduler.row().key);
  batch.mutable_id()->set_first_game(range.first);
  batch.mutable_id()->set_games(static_cast<int>(range.size()));
  write_conditions(scheduler.config(), batch);

  std::map<SharedPlayer, std::uint32_t> indexes;
  const auto index_of = [&](const SharedPlayer& player) {
    const auto [entry, is_new] = indexes.try_emplace(player, batch.players_size());
    if (is_new) write_player(*player, scheduler.config(), clock_scale, *batch.add_players());
    return entry->second;
  };
  for (Fixture& fixture : assignment.fixtures) {
    v1::Fixture& message = *batch.add_fixtures();
    message.set_first(index_of(fixture.first));
    message.set_second(index_of(fixture.second));
    message.set_position(std::move(fixture.opening.position));
    message.set_moves(std::move(fixture.opening.moves));
    message.set_random_plies(fixture.opening.random_plies);
    message.set_seed(fixture.opening.seed);
  }
  return batch;
}

Duration read_time(std::int64_t nanoseconds) {
  return std::clamp<Duration>(Duration(nanoseconds), {}, std::chrono::hours(24));
}

Range read_range(const v1::BatchId& batch) {
  constexpr std::int64_t kHighestGame = std::int64_t{1} << 60;
  require(batch.first_game() >= 0 && batch.first_game() < kHighestGame && batch.games() > 0 &&
              batch.games() <= kLargestBatch,
          "no such batch was leased");
  return {.first = batch.first_game(), .end = batch.first_game() + batch.games()};
}

Report read_report(const v1::ReportRequest& request) {
  Report report{.run_key = request.batch().run_key(),
                .worker = request.worker().id(),
                .batch = read_range(request.batch()),
                .elapsed = read_time(request.elapsed_ns())};
  const int games = request.games_size();
  require(games == report.batch.size() || (games < report.batch.size() && games % 2 == 0),
          "a report holds all the games of its batch, or an even number of them");
  report.games.reserve(games);
  for (const v1::PlayedGame& game : request.games()) report.games.push_back(read_game(game));
  return report;
}

void check_vouch(const v1::VouchRequest& request) {
  for (const std::string& text : {request.build(), request.stamp()}) {
    require(!text.empty() && text.size() <= 200 && is_plain_text(text),
            "a build and its stamp are short lines of text");
  }
}

Trouble read_trouble(const google::protobuf::RepeatedPtrField<std::string>& lines) {
  constexpr int kMostLines = 40;
  constexpr std::size_t kLongestLine = 8000;
  Trouble::Lines evidence;
  for (int i = 1; i < std::min(lines.size(), kMostLines); ++i)
    evidence.push_back(printable(lines[i].substr(0, kLongestLine)));
  return {lines.empty() ? "no reason was given" : lines[0].substr(0, kLongestLine),
          std::move(evidence)};
}

}  // namespace spar
