#include "coordinator/runs/identity.h"

#include <algorithm>
#include <stdexcept>
#include <string_view>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "coordinator/runs/registry.h"
#include "coordinator/runs/resolved_config.h"
#include "engine/base/digest.h"
#include "engine/games/registry.h"
#include "engine/search/self_play.h"

namespace spar {
namespace {

const GameInfo& game_in(const Json& resolved) {
  return find_game_of_run(resolved.at("game").get<std::string>());
}

const RunKind& kind_of(const Json& resolved) {
  for (const std::string_view name : run_kind_names()) {
    if (resolved.contains(name)) return find_run_kind(name);
  }
  throw std::runtime_error("a stored config is of no known kind of run");
}

bool uses_built_in_engine(const Json& resolved) {
  const auto is_built_in = [](const Json& player) { return player.contains("weights"); };
  const Json& players = resolved.at("players");
  return resolved.at("start_from").contains("random_among") ||
         (kind_of(resolved).is_self_play ? is_built_in(players.at(0))
                                         : std::ranges::any_of(players, is_built_in));
}

// In nlohmann::json keys are sorted, so their order cannot matter.
nlohmann::json identifying_part(const Json& resolved) {
  nlohmann::json part = resolved;
  for (const char* key : {"name", "priority", "share", "labels"}) part.erase(key);
  if (const RunKind& kind = kind_of(resolved); kind.can_be_extended) {
    for (const char* key : {"games", "positions"}) part[kind.name].erase(key);
  }
  // A hash may be written with more or fewer digits.
  for (nlohmann::json& player : part["players"]) {
    if (player.contains("commit"))
      player["commit"] = player["commit"].get<std::string>().substr(0, kFewestHashDigits);
  }
  if (!uses_built_in_engine(resolved)) {
    part.erase("engine_signature");
    // No judge biases a result, so another may take over where no audit would tell them apart.
    if (part.contains("judge")) part["judge"] = true;
  }
  // The run may be older than a rule option.
  for (const auto& [option, usual] : game_in(resolved).usual_rules())
    part["rules"].emplace(option, usual);
  return part;
}

void compare(const nlohmann::json& before, const nlohmann::json& after, const std::string& path,
             std::vector<std::string>& changes) {
  if (before == after) return;
  const auto below = [&](const std::string& key) { return path.empty() ? key : path + "." + key; };
  if (before.is_object() && after.is_object() && !path.ends_with(".weights")) {
    nlohmann::json keys = before;
    keys.update(after);
    for (const auto& [key, unused] : keys.items()) {
      compare(before.value(key, nlohmann::json()), after.value(key, nlohmann::json()), below(key),
              changes);
    }
  } else if (path == "players" && before.size() == after.size()) {
    for (std::size_t i = 0; i < after.size(); ++i) {
      const bool is_renamed = before[i].at("name") != after[i].at("name");
      const std::string player = is_renamed ? std::to_string(i) : after[i].value("name", "");
      compare(before[i], after[i], below(player), changes);
    }
  } else if (before.is_structured() || after.is_structured()) {
    changes.push_back(path);
  } else {
    const auto shown = [](const nlohmann::json& value) {
      return value.is_null() ? std::string("none") : value.dump();
    };
    changes.push_back(fmt::format("{}: {} -> {}", path, shown(before), shown(after)));
  }
}

}  // namespace

std::string identity_of(const Json& resolved) {
  nlohmann::json part = identifying_part(resolved);
  for (const auto& [option, usual] : game_in(resolved).usual_rules()) {
    if (part["rules"][option] == usual) part["rules"].erase(option);
  }
  return digest_of_bytes(part.dump());
}

std::optional<std::string> why_outdated(const Json& resolved) {
  constexpr std::string_view kAdvice = "go on with the spar that began it, or start it anew";
  const GameInfo& game = game_in(resolved);
  if (resolved.value("rules_revision", 1) != game.rules_revision)
    return fmt::format("the rules of {} have changed since it began; {}", game.name, kAdvice);
  if (const std::string stored = resolved.at("engine_signature");
      uses_built_in_engine(resolved) && stored != signature_text(game)) {
    return fmt::format(
        "its games are of the {} engine with the signature {}, and this spar's has {}; {}",
        game.name, stored, signature_text(game), kAdvice);
  }
  if (const Json& start = resolved.at("start_from");
      start.contains("random_among") && start.value("guide", "") != guide_text(game))
    return fmt::format("this spar's random_among would choose other openings; {}", kAdvice);
  if (resolved.contains("judge") && uses_built_in_engine(resolved) &&
      resolved.at("judge").at("version") != judge_text(game))
    return fmt::format("this spar would judge the luck of its rolls otherwise; {}", kAdvice);
  if (const RunKind& kind = kind_of(resolved);
      resolved.at(kind.name).value("revision", 0) != kind.revision)
    return fmt::format("this spar's {} command would choose other games; {}", kind.name, kAdvice);
  return std::nullopt;
}

std::vector<std::string> changes_between(const Json& before, const Json& after) {
  std::vector<std::string> changes;
  compare(identifying_part(before), identifying_part(after), "", changes);
  return changes;
}

}  // namespace spar
