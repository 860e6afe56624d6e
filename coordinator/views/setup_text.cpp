#include "coordinator/views/setup_text.h"

#include <algorithm>

#include <fmt/format.h>

namespace spar {
namespace {

void append_part(std::string& text, const std::string& part) {
  if (!part.empty()) text.append(text.empty() ? "" : ", ").append(part);
}

std::string assignments_text(const std::map<std::string, std::string>& values) {
  constexpr std::size_t kLongest = 200;
  std::string text;
  for (std::size_t left = values.size(); const auto& [name, value] : values) {
    const std::string part = value.empty() ? name : fmt::format("{}={}", name, value);
    if (text.size() + part.size() > kLongest)
      return fmt::format("{}{}{} more", text, text.empty() ? "" : " and ", left);
    append_part(text, part);
    --left;
  }
  return text;
}

std::map<std::string, std::string> shared_options(const Setup& setup) {
  std::optional<std::map<std::string, std::string>> shared;
  for (const PlayerSetup& player : setup.players) {
    if (!shared) shared = player.options;
    std::erase_if(*shared, [&](const auto& option) {
      const auto own = player.options.find(option.first);
      return own == player.options.end() || own->second != option.second;
    });
  }
  return shared.value_or(std::map<std::string, std::string>());
}

}  // namespace

std::string short_hash(const std::string& hash) { return hash.substr(0, 10); }

std::string program_text(const PlayerSetup& player) {
  std::string text;
  if (player.commit) {
    const std::string engine = player.engine.value_or("") + "@";
    text = (player.name.starts_with(engine) ? "commit " : engine) + short_hash(*player.commit);
  } else {
    text = player.command.value_or(
        player.engine.value_or("weights " + player.weights.value_or("as stored")));
    if (player.digest) text += fmt::format(" ({})", player.digest->substr(0, 8));
  }
  if (player.network) append_part(text, "network " + *player.network);
  if (player.bench) append_part(text, fmt::format("bench {}", *player.bench));
  return text;
}

std::string options_text(const PlayerSetup& player) { return assignments_text(player.options); }

std::vector<Row> condition_rows(const Setup& setup) {
  std::vector<Row> rows;
  if (!setup.rules.empty()) rows.push_back({"Rules", assignments_text(setup.rules)});
  rows.push_back({"Start", fmt::format("{}; seed {}", setup.openings, setup.seed)});
  if (setup.adjudication) rows.push_back({"Adjudicate", *setup.adjudication});
  return rows;
}

std::vector<Row> setup_rows(const Setup& setup, bool has_base) {
  const std::string& limit = setup.players.at(0).limit;
  const bool shares_limit =
      std::ranges::count(setup.players, limit, &PlayerSetup::limit) == std::ssize(setup.players);
  const auto shared = shared_options(setup);
  std::vector<Row> rows;
  for (PlayerSetup player : setup.players) {
    std::string text = player.name + ": " + program_text(player);
    if (!shares_limit) append_part(text, player.limit);
    std::erase_if(player.options,
                  [&](const auto& option) { return shared.contains(option.first); });
    append_part(text, options_text(player));
    rows.push_back({has_base ? "Test" : "Player", text});
  }
  if (has_base) rows.back()[0] = "Base";
  if (shares_limit) rows.push_back({"Limit", limit});
  if (!shared.empty()) rows.push_back({"Options", assignments_text(shared)});
  std::ranges::move(condition_rows(setup), std::back_inserter(rows));
  return rows;
}

}  // namespace spar
