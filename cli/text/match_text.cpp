#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/text/figures.h"
#include "cli/text/summary.h"
#include "cli/text/table.h"

namespace spar {
namespace {

std::string endings_text(const Json& endings) {
  std::vector<std::string> parts;
  for (const auto& [cause, games] : endings.items()) {
    parts.push_back(fmt::format("{} {}", cause, with_commas(games)));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

std::string elo_text(const Json& match) {
  if (match.at("distinct_pairs") == 0) return "undefined: no pair is played";
  if (match.at("elo").is_null()) return "undefined: one player won every game";
  const double elo = match.at("elo");
  if (match.at("elo95").is_null()) {
    return fmt::format("{:+.1f}, interval undefined: {}", elo,
                       match.at("los").is_null() ? "every distinct pair ended alike"
                                                 : "too few games for so large a difference");
  }
  return fmt::format("{:+.1f} ± {:.1f} (95%)", elo, match.at("elo95").get<double>());
}

std::string head_to_head_text(const Json& match) {
  const auto pairs = match.at("pairs").get<std::vector<std::int64_t>>();
  const std::int64_t played = match.at("games").get<std::int64_t>() / 2;
  const std::int64_t distinct = match.at("distinct_pairs");
  const Json& nelo = match.at("nelo");
  const Json& los = match.at("los");

  std::vector<Row> rows = {
      {"Elo", elo_text(match)},
      {"nElo", nelo.is_null() ? "undefined" : fmt::format("{:+.1f}", nelo.get<double>())},
      {"LOS", los.is_null() ? "undefined" : fmt::format("{:.1f}%", 100 * los.get<double>())},
      {"Games", fmt::format("{} won, {} drawn, {} lost", with_commas(match.at("wins")),
                            with_commas(match.at("draws")), with_commas(match.at("losses")))},
      {"Pairs", fmt::format("[{}] for 0 to 2 points", fmt::join(pairs, ", "))},
  };
  if (distinct < played) {
    rows.push_back({"Distinct", fmt::format("only {} of {}; Elo, nElo and LOS count each once",
                                            with_commas(distinct), counted(played, "pair"))});
  }
  if (played > 0) rows.push_back({"Endings", endings_text(match.at("endings"))});
  return table(rows, "<");
}

std::string match_text(const Json& summary) {
  const Json& match = summary.at("matches").at(0);
  return fmt::format("{} against {}\n{}", match.at("players").at(0).get<std::string>(),
                     match.at("players").at(1).get<std::string>(), head_to_head_text(match));
}

}  // namespace spar
