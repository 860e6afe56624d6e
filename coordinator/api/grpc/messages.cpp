#include "coordinator/api/grpc/messages.h"

#include <fmt/core.h>

#include "coordinator/api/grpc/rpc_error.h"
#include "coordinator/store/packing.h"
#include "engine/base/digest.h"
#include "engine/base/words.h"
#include "engine/games/registry.h"
#include "engine/search/luck_judge.h"
#include "engine/search/score.h"
#include "proto/protocol_version.h"

namespace spar {
namespace {

void require(bool condition, const char* what) {
  if (!condition) throw RpcError(grpc::StatusCode::INVALID_ARGUMENT, what);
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
  constexpr std::array kProtocols = {v1::External::PROTOCOL_UCI, v1::External::PROTOCOL_UGI,
                                     v1::External::PROTOCOL_UAI};
  message.set_protocol(kProtocols.at(static_cast<std::size_t>(external.protocol)));
  message.set_engine(external.engine);
  message.set_digest(external.digest);
  message.set_any_name(!external.command.empty() && !has_lookalike(external, config));
  message.set_commit(external.commit);
  message.set_network(external.network.digest);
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
  if (config.judge_nodes > 0) {
    batch.mutable_judge()->set_nodes(config.judge_nodes);
    write_weights(config.game->tuned_engine().weights,
                  *batch.mutable_judge()->mutable_evaluation());
  }
  if (config.resign) write_adjudication(*config.resign, *batch.mutable_resign());
  if (config.draw) write_adjudication(*config.draw, *batch.mutable_draw());
  batch.set_tablebases(config.tablebases);
}

void write_analysis(const Analysis& analysis, v1::Analysis& message) {
  for (const Analysis::Position& position : *analysis.positions) {
    v1::Analysis::Position& added = *message.add_positions();
    added.set_position(position.position);
    added.set_moves(position.moves);
    added.set_roll(position.roll);
    added.set_move(position.move);
  }
  for (const auto& variations : *analysis.groups) {
    v1::Analysis::Group& group = *message.add_groups();
    for (const Analysis::Variation& variation : variations) {
      v1::Analysis::Variation& added = *group.add_variations();
      added.set_option(static_cast<std::uint32_t>(variation.option));
      added.set_first(variation.values[0]);
      added.set_second(variation.values[1]);
    }
  }
  message.set_least_change(analysis.least_change);
  message.set_largest_score(analysis.largest_score);
  message.set_lists_options(analysis.lists_options);
  message.set_is_trial(analysis.is_trial);
  if (const auto& genfens = analysis.genfens) {
    message.mutable_genfens()->set_count(genfens->count);
    message.mutable_genfens()->set_seed(genfens->seed);
    message.mutable_genfens()->set_scored(genfens->is_scored);
    message.mutable_genfens()->set_words(genfens->words);
  }
}

AnalysisResult read_analysis(const v1::AnalysisResult& message) {
  const auto& changes = message.changes();
  require(changes.size() % 4 == 0, "a change of a score is four numbers");
  require(std::ranges::all_of(message.options(), is_plain_text), "an option is a line of text");
  require(std::ranges::all_of(message.openings(), is_plain_text), "an opening is a line of text");
  AnalysisResult result{.scores = {message.scores().begin(), message.scores().end()},
                        .options = {message.options().begin(), message.options().end()},
                        .openings = {message.openings().begin(), message.openings().end()}};
  for (const bool is_first : message.first_moves())
    result.movers.push_back(is_first ? kFirst : kSecond);
  for (int i = 0; i < changes.size(); i += 4)
    result.changes.push_back({changes[i], changes[i + 1], {changes[i + 2], changes[i + 3]}});
  return result;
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
      throw RpcError(grpc::StatusCode::INVALID_ARGUMENT, "a game has no result");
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
  const Failure fault = read_failure(game.fault());
  std::string text = fault.message;
  for (const std::string& line : fault.evidence) text.append("\n").append(line);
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
  require(std::abs(std::int64_t{game.luck()}) <= (turns + 1) * kLuckPerPoint,
          "no rolls are that lucky");
  return {.moves = game.moves(),
          .opening_plies = static_cast<int>(game.opening_plies()),
          .scores = {game.scores().begin(), game.scores().end()},
          .result = read_result(game.result()),
          .ending = game.ending(),
          .depths = read_per_turn(game.depths(), game),
          .milliseconds = read_per_turn(game.milliseconds(), game),
          .fault = read_fault(game),
          .luck = game.luck()};
}

}  // namespace

v1::Batch write_batch(const Scheduler& scheduler, Assignment assignment, double clock_scale) {
  const Range range = assignment.range;
  v1::Batch batch;
  batch.mutable_id()->set_run_key(scheduler.row().key);
  batch.mutable_id()->set_first_game(range.first);
  batch.mutable_id()->set_games(static_cast<int>(range.size()));
  write_conditions(scheduler.config(), batch);
  if (const auto& analysis = assignment.analysis) {
    batch.mutable_id()->set_is_analysis(true);
    batch.set_threads(1);
    write_player(*analysis->player, scheduler.config(), 1, *batch.add_players());
    write_analysis(*analysis, *batch.mutable_analysis());
    return batch;
  }
  if (clock_scale != 1) batch.set_clock_scale(clock_scale);
  if (const Player* yardstick = scheduler.config().yardstick()) {
    write_external(*yardstick, scheduler.config(), *batch.mutable_yardstick());
    batch.mutable_yardstick()->clear_options();
  }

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

WorkerInfo read_worker(const v1::Worker& worker) {
  constexpr std::size_t kLongestName = 100;
  const auto refuse = [](const std::string& why) {
    throw RpcError(grpc::StatusCode::FAILED_PRECONDITION, why);
  };
  if (worker.protocol_version() != kProtocolVersion) {
    refuse(fmt::format("it speaks protocol version {}, and the coordinator {}",
                       worker.protocol_version(), kProtocolVersion));
  }
  if (worker.name().size() > kLongestName || !is_plain_text(worker.name()))
    refuse("its name is not a short line of text");
  if (worker.processor().size() > kLongestName || !is_plain_text(worker.processor()))
    refuse("its processor is not a short line of text");
  if (worker.id() == kArbiter) refuse("it has no id");

  WorkerInfo info{
      .id = worker.id(),
      .name = worker.name(),
      .cores = std::clamp(worker.cores(), 1U, 4096U),
      .speed = {.processor = worker.processor().empty() ? worker.name() : worker.processor(),
                .nodes_per_second = read_speed(worker.nodes_per_second())}};
  for (const GameInfo& game : all_games()) {
    const std::string name(game.name);
    if (!worker.engine_signatures().contains(name)) continue;
    GameVersion& version = info.games[game.name];
    version.engine_signature = worker.engine_signatures().at(name);
    if (worker.rules_revisions().contains(name))
      version.rules_revision = static_cast<int>(worker.rules_revisions().at(name));
  }
  return info;
}

Duration read_time(std::int64_t nanoseconds) {
  return std::clamp<Duration>(Duration(nanoseconds), {}, std::chrono::hours(24));
}

std::int64_t read_speed(std::uint64_t nodes_per_second) {
  return static_cast<std::int64_t>(std::min<std::uint64_t>(nodes_per_second, 1ULL << 40));
}

Task task_of(const v1::BatchId& batch) {
  return batch.is_analysis() ? Task::kAnalyse : Task::kPlay;
}

Range read_range(const v1::BatchId& batch) {
  constexpr std::int64_t kHighestGame = std::int64_t{1} << 60;
  require(batch.first_game() >= 0 && batch.first_game() < kHighestGame && batch.games() > 0 &&
              batch.games() <= (batch.is_analysis() ? 1 : kLargestBatch),
          "no such batch was leased");
  return {.first = batch.first_game(), .end = batch.first_game() + batch.games()};
}

Report read_report(const v1::ReportRequest& request) {
  Report report{.run_key = request.batch().run_key(),
                .worker = request.worker().id(),
                .batch = read_range(request.batch()),
                .elapsed = read_time(request.elapsed_ns()),
                .task = task_of(request.batch())};
  if (request.has_analysis()) report.analysis = read_analysis(request.analysis());
  const int games = request.games_size();
  require(games == report.batch.size() || (games < report.batch.size() && games % 2 == 0),
          "a report holds all the games of its batch, or an even number of them");
  const double scale = request.clock_scale() == 0 ? 1 : request.clock_scale();
  require(scale >= kLeastClockScale && scale <= kMostClockScale, "no batch has that clock scale");
  report.games.reserve(games);
  for (const v1::PlayedGame& game : request.games())
    report.games.emplace_back(read_game(game)).clock_scale = scale;
  return report;
}

std::string read_short_line(const std::string& text) {
  require(text.size() <= 200 && is_plain_text(text), "a build is described in short lines of text");
  return text;
}

BuildRecord read_vouch(const v1::VouchRequest& request) {
  constexpr std::int64_t kLatestTime = 250'000'000'000;  // Before the year 10000.
  require(!read_short_line(request.build()).empty() && !request.stamp().empty(),
          "a build needs a name and a stamp");
  const std::string_view build = request.build();
  const std::string_view written =
      build.substr(0, build.find('+', build.find('@'))).substr(build.find('@') + 1);
  require(request.commit().empty() ||
              (is_hash(request.commit()) && request.commit().starts_with(written)),
          "that is not the commit of the build");
  return {.stamp = read_short_line(request.stamp()),
          .commit = request.commit(),
          .subject = read_short_line(request.subject()),
          .committed = std::clamp<std::int64_t>(request.committed_unix_seconds(), 0, kLatestTime)};
}

Failure read_failure(const google::protobuf::RepeatedPtrField<std::string>& lines) {
  constexpr int kMostLines = 40;
  constexpr std::size_t kLongestLine = 8000;
  std::vector<std::string> evidence;
  for (int i = 1; i < std::min(lines.size(), kMostLines); ++i)
    evidence.push_back(printable(lines[i].substr(0, kLongestLine)));
  return {lines.empty() ? "no reason was given" : printable(lines[0].substr(0, kLongestLine)),
          std::move(evidence)};
}

}  // namespace spar
