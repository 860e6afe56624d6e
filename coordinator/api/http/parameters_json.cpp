#include "coordinator/api/http/parameters_json.h"

#include <fmt/core.h>

#include "coordinator/api/http/board_json.h"
#include "coordinator/runs/tune/tune.h"
#include "coordinator/store/stored_run.h"
#include "coordinator/views/json_fields.h"
#include "engine/games/registry.h"

namespace spar {
namespace {

// Those whose names have the words, as places in the config. One that is named in full is first.
std::vector<std::size_t> find_parameters(std::span<const TunedParameter> all,
                                         const ParameterQuery& query) {
  const auto named = std::ranges::find(all, query.search, &TunedParameter::name);
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (has_words(all[i].name, query.search)) found.push_back(i);
  }
  if (query.sort != "config") {
    std::ranges::stable_sort(found, std::greater(), [&](std::size_t i) {
      const double change = std::abs(all[i].value - all[i].start);
      return query.sort == "percent" && change > 0 ? change / std::abs(all[i].start) : change;
    });
  }
  std::ranges::stable_partition(found, [&](std::size_t i) { return all.begin() + i == named; });
  return found;
}

// Points of [learnt_games, value, value95].
Json path_json(const Json& history, std::size_t index) {
  Json path = Json::array();
  for (const Json& point : history) {
    if (index < point.at("values").size())
      path.push_back(
          {point.at("learnt_games"), point.at("values")[index], point.at("values95").at(index)});
  }
  return path;
}

// For each square: the square whose weight applies, and that weight.
Json tuned_tables_json(std::span<const TunedParameter> parameters, const GameInfo& game) {
  constexpr std::size_t kMostTables = 40;
  NamedValues tuned;
  for (const TunedParameter& parameter : parameters)
    tuned.emplace_back(parameter.name, parameter.value);
  const std::map<std::string, double> values(tuned.begin(), tuned.end());
  Json tables = Json::array();
  for (const Json& table : square_tables_json(tuned, game.presentation)) {
    if (tables.size() == kMostTables) break;
    Json squares = Json::object();
    for (const auto& [square, weight] : table.at("squares").items()) {
      const std::string name = weight;
      squares[square] = {name.substr(name.size() - 2), values.at(name)};
    }
    tables.push_back({{"name", table.at("name")}, {"squares", squares}});
  }
  return tables;
}

}  // namespace

ParameterQuery parameter_query_of(const ApiCall& call) {
  constexpr std::array<std::string_view, 3> kSorts = {"change", "percent", "config"};
  return {.search = call.text("search"),
          .sort = call.choice("sort", kSorts),
          .from = call.number("from")};
}

Json parameters_json(const StoredRun& run, const ParameterQuery& query) {
  constexpr std::size_t kPathsOnPage = 4;
  const auto* tune = run.summary().results_as<TuneResults>();
  if (tune == nullptr) throw InputError(fmt::format("run {} has tuned nothing", run.row().id));
  const std::vector<std::size_t> found = find_parameters(tune->parameters, query);
  const Json history = run.history();
  Json rows = Json::array();
  for (const std::size_t index : query.is_for_report ? found : page_of(found, query.from)) {
    Json& row = rows.emplace_back(json_of(tune->parameters[index]));
    if (query.is_for_report || rows.size() <= kPathsOnPage) row["path"] = path_json(history, index);
  }
  return {{"parameters", rows},
          {"found", found.size()},
          {"page_size", kRowsOnPage},
          {"tables", tuned_tables_json(tune->parameters, find_game_of_run(run.row().game))}};
}

}  // namespace spar
