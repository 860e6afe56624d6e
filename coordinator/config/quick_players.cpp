#include "coordinator/config/quick_players.h"

#include <array>
#include <set>

#include <nlohmann/json.hpp>

namespace spar {

Json listed_player(const std::string& word) {
  const std::size_t at = word.find('@');
  Json player = {{"name", word}, {"engine", word.substr(0, at)}};
  if (at != std::string::npos) player["commit"] = word.substr(at + 1);
  return player;
}

void name_apart(Json& players, std::span<const std::string> words) {
  std::set<Json> names;
  for (const Json& player : players) names.insert(player.at("name"));
  for (std::size_t i = 0; i < words.size() && names.size() < words.size(); ++i)
    players[i]["name"] = words.size() > 2 ? words[i] : std::array{"new", "old"}.at(i);
}

}  // namespace spar
