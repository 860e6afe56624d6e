#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/text/summary.h"
#include "coordinator/figures.h"
#include "coordinator/stats/pairs.h"

namespace spar {
namespace {

std::string causes_text(const std::map<std::string, std::int64_t>& causes) {
  std::vector<std::string> parts;
  parts.reserve(causes.size());
  for (const auto& [cause, games] : causes)
    parts.push_back(fmt::format("{} {}", cause, with_commas(games)));
  return parts.empty() ? "none yet" : fmt::format("{}", fmt::join(parts, ", "));
}

std::string endings_text(const Json& matches) {
  std::map<std::string, std::int64_t> endings;
  for (const Json& match : matches) {
    for (const auto& [cause, games] : match.at("endings").items()) {
      endings[cause] += games.get<std::int64_t>();
    }
  }
  return causes_text(endings);
}

std::string nelo_text(const Json& match) {
  const Json& nelo = match.at("nelo");
  return nelo.is_null() ? "undefined" : fmt::format("{:+.1f}", nelo.get<double>());
}

std::string los_text(const Json& match) {
  const Json& los = match.at("los");
  if (los.is_null()) return "undefined";
  const double percent = 100 * los.get<double>();
  if (percent < 0.1) return "<0.1%";
  return percent > 99.9 ? ">99.9%" : fmt::format("{:.1f}%", percent);
}

std::string counts_text(const Json& pairs) {
  return fmt::format("[{}]", fmt::join(pairs.get<std::vector<std::int64_t>>(), ", "));
}

std::int64_t count_distinct(const Json& match) {
  return total(match.at("distinct_pairs").get<Pairs>());
}

bool has_repeats(const Json& match) { return 2 * count_distinct(match) < match.at("games"); }

std::string verdict_text(const Json& sprt) {
  const double elo0 = sprt.at("elo0");
  const double elo1 = sprt.at("elo1");
  if (sprt.at("verdict") == "H1")
    return fmt::format("H1 accepted: {:+g} rather than {:+g}", elo1, elo0);
  if (sprt.at("verdict") == "H0")
    return fmt::format("H0 accepted: {:+g} rather than {:+g}", elo0, elo1);
  return sprt.value("out_of_openings", false)
             ? "undecided, and the openings only repeat; use a larger book or, if spar knows the "
               "rules, more random_plies"
             : "undecided";
}

std::string pairings_text(const Json& matches) {
  std::vector<Row> rows = {
      {"player", "against", "won", "drawn", "lost", "Elo", "nElo", "LOS", "pairs"}};
  for (const Json& match : matches) {
    Row row = {match.at("players").at(0),
               match.at("players").at(1),
               with_commas(match.at("wins")),
               with_commas(match.at("draws")),
               with_commas(match.at("losses")),
               short_elo_text(match),
               nelo_text(match),
               los_text(match),
               counts_text(match.at("pairs"))};
    if (has_repeats(match))
      row.push_back("only " + with_commas(count_distinct(match)) + " distinct");
    rows.push_back(std::move(row));
  }
  return table(rows, "<<>>>>>><");
}

}  // namespace

std::string short_elo_text(const Json& match) {
  if (match.at("elo").is_null()) return "undefined";
  const std::string elo = fmt::format("{:+.1f}", match.at("elo").get<double>());
  if (match.at("elo95").is_null()) return elo + " (no interval)";
  return fmt::format("{} ± {:.1f}", elo, match.at("elo95").get<double>());
}

std::vector<Row> figure_rows(const Json& match) {
  std::vector<Row> rows = {{"Elo", elo_text(match)},
                           {"nElo", nelo_text(match)},
                           {"LOS", los_text(match)},
                           {"Pairs", counts_text(match.at("pairs")) + " for 0 to 2 points"}};
  if (const Json sprt = match.value("sprt", Json()); !sprt.is_null()) {
    rows.push_back(
        {"LLR", fmt::format("{:+.2f} ({:.2f}, {:.2f}) for [{:g}, {:g}] {} Elo",
                            sprt.at("llr").get<double>(), sprt.at("lower").get<double>(),
                            sprt.at("upper").get<double>(), sprt.at("elo0").get<double>(),
                            sprt.at("elo1").get<double>(), sprt.at("model").get<std::string>())});
    rows.push_back({"SPRT", verdict_text(sprt)});
  }
  return rows;
}

std::vector<Row> fault_rows(const Json& matches) {
  std::map<std::string, std::map<std::string, std::int64_t>> faults;
  for (const Json& match : matches) {
    for (const auto& [player, causes] : match.at("faults_by_player").items()) {
      for (const auto& [cause, games] : causes.items())
        faults[player][cause] += games.get<std::int64_t>();
    }
  }
  std::vector<Row> rows;
  rows.reserve(faults.size());
  for (const auto& [player, causes] : faults)
    rows.push_back({"Faults", fmt::format("{} lost by {}", player, causes_text(causes))});
  return rows;
}

std::string head_to_head_text(const Json& match) {
  std::vector<Row> rows = {
      {"Games", fmt::format("{} won, {} drawn, {} lost", with_commas(match.at("wins")),
                            with_commas(match.at("draws")), with_commas(match.at("losses")))},
      {"Endings", endings_text(Json::array({match}))}};
  std::ranges::move(fault_rows(Json::array({match})), std::back_inserter(rows));
  if (has_repeats(match)) {
    rows.push_back(
        {"Distinct", fmt::format("only {} of {}; the estimates rest on these: {}",
                                 with_commas(count_distinct(match)),
                                 counted(match.at("games").get<std::int64_t>() / 2, "pair"),
                                 counts_text(match.at("distinct_pairs")))});
  }
  if (2 * match.at("distinct_openings").get<std::int64_t>() < count_distinct(match)) {
    rows.push_back({"Openings", fmt::format("only {}; the estimates are about these alone",
                                            with_commas(match.at("distinct_openings")))});
  }
  std::ranges::move(figure_rows(match), std::back_inserter(rows));
  return table(rows, "<");
}

std::string match_text(const Json& summary) {
  const Json& matches = summary.at("matches");
  if (matches.size() > 1) {
    return fmt::format("{}\nEndings: {}\n{}\n{}", pairings_text(matches), endings_text(matches),
                       table(fault_rows(matches), "<"), ratings_text(summary));
  }
  const Json& names = matches.at(0).at("players");
  return fmt::format("{} against {}\n{}", names.at(0).get<std::string>(),
                     names.at(1).get<std::string>(), head_to_head_text(matches.at(0)));
}

}  // namespace spar
