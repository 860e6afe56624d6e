#include "coordinator/runs/match/match.h"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "coordinator/config/sections.h"
#include "coordinator/runs/base/streamed_openings.h"
#include "coordinator/runs/match/judge_size.h"
#include "coordinator/runs/match/match_run.h"
#include "coordinator/runs/match/takes_run.h"
#include "coordinator/views/json_fields.h"

namespace spar {
namespace {

constexpr std::string_view kMatchExample =
    R"(  # book: book.pgn      # begin with one of its openings

players:
  # weights: tuned, plain, a file, or a map such as {base: tuned, NAME: VALUE}
  - {name: new, weights: tuned}
  - {name: old, weights: plain}   # or a UCI or UGI engine: {command: ./engine}

# adjudicate:           # end games that both players agree on
#   resign: {score: 2000, moves: 3}
#   draw: {score: 20, moves: 8, after_plies: 80}

match:
  games: 2000           # for each pairing; raise it later to extend the match
  # sprt: {elo0: 0, elo1: 5}  # stop at a verdict; games may then be left out
  # format: gauntlet    # the first player against each; otherwise all against all
)";

Sprt read_sprt(const Node& node) {
  node.allow_only({"elo0", "elo1", "model", "alpha", "beta"});
  Sprt sprt{.elo0 = node.at("elo0").real(-Sprt::kWidestBound, Sprt::kWidestBound),
            .elo1 = node.at("elo1").real(-Sprt::kWidestBound, Sprt::kWidestBound)};
  if (sprt.elo1 <= sprt.elo0) node.at("elo1").fail("elo1 must be above elo0");
  if (const Node* model = node.find("model"))
    sprt.model = static_cast<EloModel>(model->choice(kEloModels));
  if (const Node* alpha = node.find("alpha"))
    sprt.alpha = alpha->real(Sprt::kLeastError, Sprt::kMostError);
  if (const Node* beta = node.find("beta"))
    sprt.beta = beta->real(Sprt::kLeastError, Sprt::kMostError);
  return sprt;
}

// Between two players the formats are one and the same run.
MatchFormat read_format(const Node& node, const Config& config) {
  const Node* given = node.find("format");
  const auto format = static_cast<MatchFormat>(given != nullptr ? given->choice(kMatchFormats) : 0);
  const Node* sprt = node.find("sprt");
  if (format == MatchFormat::kTakes && sprt == nullptr)
    node.at("format").fail("takes need an sprt; a tournament has match.format round_robin");
  if (config.players.size() == 2) return MatchFormat::kRoundRobin;
  if (format != MatchFormat::kTakes && sprt != nullptr) {
    sprt->fail(fmt::format(
        "an SPRT compares two players, not {}; `format: takes` tests each against the last",
        config.players.size()));
  }
  return format;
}

bool read_luck(const Node& node, const Config& config) {
  const bool is_on = node.truth();
  if (is_on && !make_game(*config.game, config.rules)->has_die())
    node.fail("only a game with a die has luck to take out");
  return is_on;
}

std::any read_match(const Node& node, const Config& config) {
  node.allow_only({"games", "sprt", "format", "window", "luck", "then"});
  if (config.players.size() < 2)
    node.fail("a match needs two players or more, and the config has one");

  MatchSettings match{.format = read_format(node, config)};
  if (const Node* sprt = node.find("sprt")) match.sprt = read_sprt(*sprt);
  if (const Node* games = node.find("games")) match.games = read_paired_games(*games, 2);
  if (!match.games && !match.sprt) node.fail("a match needs games, sprt or both");
  if (const Node* luck = node.find("luck")) match.luck = read_luck(*luck, config);
  // A preset may give it, whatever the number of players.
  if (const Node* window = node.find("window")) {
    match.window = window->integer(1, 100'000);
  } else if (match.sprt) {
    match.window = usual_takes_window(*match.sprt);
  }
  if (const Node* then = node.find("then"); then != nullptr && !match.sprt)
    then->fail("then needs an sprt, to decide who goes on");
  return match;
}

void prepare_match(Config& config) {
  const std::optional<bool> luck = config.settings_as<MatchSettings>().luck;
  config.is_luck_given = luck.has_value();
  if (luck ? *luck : is_judge_worthwhile(config)) config.judge_nodes = judge_nodes_for(config);
}

std::unique_ptr<Run> start_match(const Config& config) {
  const bool has_takes = config.settings_as<MatchSettings>().format == MatchFormat::kTakes;
  return with_streamed_openings(
      config, Reuse::kAllowed, has_takes ? start_as<TakesRun>(config) : start_as<MatchRun>(config));
}

std::optional<std::string> winner_of(const Summary& summary) {
  return summary.results_as<MatchResults>()->winner();
}

void describe_match(const Config& config) {
  const Player& first = *config.players.front();
  const Player& last = *config.players.back();
  if (config.players.size() == 2 && !first.external && first.built_in == last.built_in &&
      first.limit == last.limit && !first.limit.timed()) {
    spdlog::warn("the two players are identical, so every pair will be even");
  }
}

bool warn_if_takes_leave_cores(const Config& config, std::int64_t cores) {
  const auto& match = config.settings_as<MatchSettings>();
  const std::int64_t seats = cores / config.threads();
  if (match.format != MatchFormat::kTakes || match.window >= seats) return false;
  spdlog::warn("these takes play {} pairs at once; --set match.window={} would fill all cores",
               match.window, seats);
  return true;
}

Json match_settings_json(const Config& config) {
  const auto& match = config.settings_as<MatchSettings>();
  Json json = {{"games", json_of(match.games)},
               {"format", kMatchFormats.at(static_cast<std::size_t>(match.format))}};
  if (match.format == MatchFormat::kTakes) json["window"] = match.window;
  if (match.sprt) json["sprt"] = json_of(*match.sprt);
  return json;
}

}  // namespace

const MatchPairing* MatchResults::passed() const {
  const auto found = std::ranges::find_if(pairings, [](const MatchPairing& pairing) {
    return pairing.sprt && pairing.sprt->verdict() == Verdict::kH1;
  });
  return found == pairings.end() ? nullptr : &*found;
}

std::optional<std::string> MatchResults::winner() const {
  return passed() != nullptr ? std::optional(passed()->players[0]) : std::nullopt;
}

RunKind match_kind() {
  return {.name = "match",
          .example = kMatchExample,
          .is_self_play = false,
          .can_be_extended = true,
          .read_section = read_match,
          .prepare = prepare_match,
          .describe = describe_match,
          .warn_of_idle_cores = warn_if_takes_leave_cores,
          .settings_json = match_settings_json,
          .start = start_match,
          .winner = winner_of,
          .map_results = map_results_as<MatchResults>,
          .headline = match_headline,
          .text = match_text};
}

}  // namespace spar
