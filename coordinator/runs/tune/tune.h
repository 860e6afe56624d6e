// A tune of one player's parameters, with matches against its start values.
#pragma once

#include <any>
#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "coordinator/model/finding.h"
#include "coordinator/model/named_values.h"
#include "coordinator/model/parameter.h"
#include "coordinator/model/tune_method.h"
#include "coordinator/optimizers/regression/rounds.h"
#include "coordinator/runs/base/run_kind.h"
#include "coordinator/runs/tune/name_filter.h"

namespace spar {

inline constexpr std::size_t kMostParameters = 10'000;

struct TuneSettings {
  std::int64_t games = 0;
  std::int64_t check_games = 0;
  // The matches against the start during the tune, and the games of each. `games` includes them.
  std::int64_t progress_checks = 0;
  std::int64_t progress_games = 0;

  TuneMethod method = TuneMethod::kRegression;
  // Empty if they are to be chosen among the options that an external engine declares.
  std::vector<Parameter> parameters;
  NameFilter filter;
  std::filesystem::path parameters_file;  // If they were read from one.
  // Labelled positions to fit first. They are read when the run is prepared.
  std::optional<InputFile> positions_file;
  std::shared_ptr<const Samples> positions;
  std::string positions_digest;
  // The games to learn from: first these of self-play, then these pairs between probes. The
  // terms of an external engine can shift games from the second to the first, or the reverse.
  std::int64_t regression_games = 0;
  std::int64_t pairs = 0;
  std::int64_t window = 0;             // Of those pairs, how many may be in play at once.
  std::int64_t regression_window = 0;  // As in RegressionProblem.

  std::vector<std::string> unused_keys;  // That were given, but are for another method.
  std::vector<std::string> left_out;     // Parameters that are listed, but not chosen.

  [[nodiscard]] std::int64_t learning_games() const { return regression_games + (2 * pairs); }
  [[nodiscard]] bool has_regression() const { return regression_games > 0 || positions_file; }
  [[nodiscard]] RegressionProblem regression_problem() const {
    return {.parameters = parameters,
            .positions = positions,
            .games = regression_games,
            .window = regression_window};
  }
};

struct TunedParameter {
  std::string name;
  double start = 0;
  double value = 0;
  std::optional<double> value95;
  std::optional<TuneMethod> method;
  std::optional<Finding> finding;  // Only adaptive has these.
};

struct ProgressCheck {
  std::int64_t learnt_games = 0;
  std::int64_t games = 0;
  Strength strength;
};

struct ClosingMatch : PairingResult {
  enum class Verdict : std::uint8_t { kWeaker, kUndecided, kStronger };
  std::optional<Verdict> verdict;  // Once it has ended.
};

struct TuneResults {
  TuneMethod method = TuneMethod::kRegression;
  std::int64_t learnt_games = 0;
  std::optional<double> probed;  // These two are as in Optimizer.
  std::optional<double> score_scale;
  std::optional<bool> obeys_searchmoves;
  // For the built-in engine, these also hold the weights that were not tuned.
  NamedValues weights;
  NamedValues start_weights;
  std::vector<TunedParameter> parameters;
  std::vector<ProgressCheck> progress_checks;
  std::optional<ClosingMatch> check;
};

RunKind tune_kind();

// The section, in tune_section.cpp. Its parameters, and those that it leaves out, are read in
// parameters_section.cpp. The guessed ranges of weights are narrowed when the run is prepared.
std::any read_tune(const Node& node, const Config& config);
void read_parameters(const Node& tune, const Config& config, TuneSettings& settings);

// The views, in tune_json.cpp and tune_text.cpp.
Json tune_settings_json(const Config& config);
void map_fields(TunedParameter& parameter, JsonFields& field);
void map_fields(TuneResults& results, JsonFields& field);
std::string probing_text(double probed);
std::string tune_headline(const Summary& summary);
std::string tune_text(const Summary& summary, int top);

}  // namespace spar
