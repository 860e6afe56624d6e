#include "coordinator/runs/tune/tune.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "coordinator/runs/base/prepare_start.h"
#include "coordinator/runs/base/streamed_openings.h"
#include "coordinator/runs/tune/positions_file.h"
#include "coordinator/runs/tune/tune_run.h"
#include "coordinator/runs/tune/weight_spans.h"
#include "coordinator/views/figures.h"

namespace spar {
namespace {

constexpr std::string_view kTuneExample =
    R"(  # book: book.pgn      # begin with one of its openings

players:
  # weights: tuned, plain, a file, or a map such as {base: tuned, NAME: VALUE}
  - {name: learner, weights: plain}   # or a UCI or UGI engine: {command: ./engine}

tune:
  games: 4000           # of self-play, to learn from
  check_games: 1000     # then a match against the starting weights
  # only: [search_*]    # names or patterns, of an engine's options or from `spar games`
  # method: auto        # or regression, adaptive, spsa
  # positions: set.epd  # labelled positions or games, to fit first
  # parameters:         # in place of only, with starts and ranges of your own
  #   - {name: search_killer, start: 100, min: 0, max: 250}
)";

void guess_ranges(const Config& config, TuneSettings& tune) {
  if (config.players[0]->external) return;
  const std::vector<int> spans = weight_spans(*make_game(*config.game));
  for (Parameter& parameter : tune.parameters) {
    if (!parameter.tunable || !parameter.tunable->is_weight) continue;
    const int span = spans[parameter.tunable->index];
    if (parameter.has_guessed_min) parameter.min = std::max(parameter.min, parameter.start - span);
    if (parameter.has_guessed_max) parameter.max = std::min(parameter.max, parameter.start + span);
  }
}

// With too few openings, the values and their intervals would hold for those and not for the game.
void add_random_plies_if_needed(Config& config, const TuneSettings& tune) {
  const std::optional<std::int64_t> all = config.count_openings();
  // SPSA gives no intervals, and spar cannot draw the plies of an external game.
  if (tune.method == TuneMethod::kSpsa || !all || !config.game->has_rules) return;
  constexpr std::int64_t kEnough = 1000;
  const std::int64_t needed =
      std::min(kEnough, std::max((tune.regression_games + 1) / 2, tune.pairs / 4));
  const std::int64_t left = *all - OpeningSource::lines_to_set_aside(tune.check_games / 2, *all);
  if (left >= needed) return;
  if (const auto& where = config.start_from.random_plies_at) {
    throw InputError(*where, fmt::format("the games of this run would repeat one another: it needs "
                                         "{} openings to learn from, and "
                                         "has {} beside those of the closing match; leave out "
                                         "random_plies, or use a larger book",
                                         needed, left));
  }
  config.start_from.random_plies = config.game->random_plies;
  spdlog::warn(
      "the tune needs {} openings to learn from, and has {}, so {} random plies follow each",
      needed, left, config.game->random_plies);
  prepare_start(config);
}

void prepare_tune(Config& config) {
  auto& tune = std::any_cast<TuneSettings&>(config.settings);
  guess_ranges(config, tune);
  add_random_plies_if_needed(config, tune);
  if (!tune.positions_file) return;
  tune.positions = std::make_shared<Samples>(
      read_positions_file(*make_game(*config.game, config.rules), *tune.positions_file));
  tune.positions_digest = digest_of_samples(*tune.positions);
  tune.positions_file->bytes.reset();
}

void warn_if_games_are_few(const TuneSettings& tune, bool is_external) {
  const std::int64_t pairs =
      tune.pairs > 0 && !is_external ? tune.pairs : tune.learning_games() / 2;
  if (std::max(tune.window, tune.regression_window) > std::max<std::int64_t>(pairs / 10, 4)) {
    spdlog::warn("tune.window is over a tenth of the tune's {}, so most games use outdated values",
                 counted(pairs, "pair"));
  }
  // Which options are terms is not known yet.
  if (tune.pairs == 0 || tune.method == TuneMethod::kSpsa ||
      (is_external && tune.regression_games > 0))
    return;
  const auto adapted = std::ranges::count_if(tune.parameters, [&](const Parameter& parameter) {
    return tune.regression_games == 0 || !parameter.is_weight();
  });
  if (tune.pairs < 250 * adapted) {
    spdlog::warn("{} are too few to find small gains; allow 1,000 games for each parameter",
                 counted(2 * tune.pairs, "game"));
  }
}

void describe_tune(const Config& config) {
  const auto& tune = config.settings_as<TuneSettings>();
  const bool is_external = config.players[0]->external != nullptr;
  const bool is_open = is_external && tune.method == TuneMethod::kRegressionThenAdaptive;
  spdlog::info("tuning {} by {}",
               tune.parameters.empty() ? "the engine's options"
                                       : counted(std::ssize(tune.parameters), "parameter"),
               is_open ? "regression where they move its evaluation, and otherwise by adaptive"
                       : name_of(tune.method));
  if (tune.positions)
    spdlog::info("fitting {} first", counted(std::ssize(*tune.positions), "position"));
  for (const std::string& key : tune.unused_keys)
    spdlog::warn("{} is ignored by the method {}", key, name_of(tune.method));
  if (!tune.left_out.empty()) {
    spdlog::warn("these are not tuned, and keep the player's own value rather than their start: {}",
                 fmt::join(tune.left_out, ", "));
  }
  warn_if_games_are_few(tune, is_external);
}

bool warn_if_window_is_narrow(const Config& config, std::int64_t cores) {
  const auto& tune = config.settings_as<TuneSettings>();
  constexpr double kLeastOccupancy = 0.7;
  const std::int64_t seats = cores / config.threads();  // The games that can be played at once.
  const bool are_pairs_few = tune.pairs > 0 && tune.window < seats;
  if (!are_pairs_few && tune.regression_problem().occupancy(seats) >= kLeastOccupancy) return false;
  spdlog::warn("this tune leaves many of its {} idle; --set tune.window={} would fill them{}",
               counted(cores, "core"), seats,
               20 * seats > tune.learning_games() ? ", but needs more games to learn as well" : "");
  return true;
}

}  // namespace

RunKind tune_kind() {
  return {.name = "tune",
          .example = kTuneExample,
          .revision = 1,
          .read_section = read_tune,
          .prepare = prepare_tune,
          .describe = describe_tune,
          .warn_of_idle_cores = warn_if_window_is_narrow,
          .settings_json = tune_settings_json,
          .start =
              [](const Config& config) {
                return with_streamed_openings(config, Reuse::kNever, start_as<TuneRun>(config));
              },
          .map_results = map_results_as<TuneResults>,
          .headline = tune_headline,
          .text = tune_text};
}

}  // namespace spar
