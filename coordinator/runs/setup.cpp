#include "coordinator/runs/setup.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "coordinator/views/figures.h"
#include "engine/base/digest.h"
#include "engine/base/ref.h"
#include "engine/base/words.h"
#include "engine/games/registry.h"
#include "engine/rules/game.h"

namespace spar {
namespace {

std::optional<std::string> text_at(const Json& object, const char* key) {
  return object.contains(key) ? std::optional(object.at(key).get<std::string>()) : std::nullopt;
}

// In nlohmann::json keys are sorted, so their order cannot matter.
std::string digest_of_json(const nlohmann::json& json) { return digest_of_bytes(json.dump()); }

std::string stored_limit_text(const Json& limit) {
  std::vector<std::string> parts;
  if (limit.contains("nodes")) parts.push_back(counted(limit.at("nodes"), "node"));
  if (limit.contains("depth")) parts.push_back("depth " + limit.at("depth").dump());
  if (const auto time = text_at(limit, "movetime")) parts.push_back(*time + " a move");
  if (const auto clock = text_at(limit, "clock")) parts.push_back(*clock);
  return fmt::format("{}", fmt::join(parts, ", "));
}

void add_build(const BuildRecord& build, PlayerSetup& player) {
  std::string_view stamp = build.stamp;
  const std::string_view kind = take_word(stamp);
  if (kind == "bench") player.bench = plain_integer(trim(stamp));
  if (kind == "contents") player.digest = trim(stamp);
  if (build.commit.empty()) return;
  player.commit = build.commit;
  player.subject = build.subject;
  player.committed = build.committed;
}

void add_external(const Json& stored, const Json& labels, const BuildRecords& builds,
                  PlayerSetup& player) {
  player.command = text_at(stored, "command");
  player.engine = text_at(stored, "engine");
  player.digest = text_at(stored, "digest");
  player.ref = text_at(labels, "ref");
  player.commit = text_at(stored, "commit");
  const std::string network = stored.value("network", "");
  if (!network.empty())
    player.network = fmt::format("{} ({})", labels.value("network", ""), network.substr(0, 8));
  const auto build =
      builds.find(build_name(stored.value("engine", ""), stored.value("commit", ""), network));
  if (build != builds.end()) add_build(build->second, player);

  const Json names = labels.value("options", Json::array());
  for (std::size_t i = 0; const auto& [key, value] : stored.at("options").items())
    player.options[i < names.size() ? names[i++].get<std::string>() : key] = value;

  // A file counts by its contents, and a program by those if they are known.
  nlohmann::json options = stored.at("options");
  options.update(stored.value("option_files", Json::object()));
  options.emplace("threads", "1");
  const std::string program =
      player.digest.value_or(stored.value("engine", "") +
                             (player.commit ? "" : " " + std::to_string(player.bench.value_or(0))));
  const auto started = builds.find(fmt::format("what {} starts", player.name));
  player.fingerprint =
      digest_of_json({program, started != builds.end() ? started->second.stamp : "", network,
                      options, player.limit});
}

PlayerSetup player_setup(const Json& resolved, const Json& stored, const Json& labels,
                         const BuildRecords& builds) {
  PlayerSetup player{.name = stored.at("name"), .limit = stored_limit_text(stored.at("limit"))};
  if (!stored.contains("weights")) {
    add_external(stored, labels, builds, player);
    return player;
  }
  player.weights = text_at(labels, "weights");
  player.digest = digest_of_json(stored.at("weights"));
  player.fingerprint =
      digest_of_json({resolved.value("engine_signature", ""), *player.digest, player.limit});
  return player;
}

std::optional<std::int64_t> book_lines(const Json& start) {
  const auto stored = text_at(start, "book");
  return stored ? plain_integer(split_words(*stored).at(0)) : std::nullopt;
}

bool has_die(const GameInfo& game, RuleValues rules) {
  rules.merge(game.usual_rules());
  return make_game(game, rules)->has_die();
}

std::string openings_text(const Json& start, const std::optional<std::string>& book) {
  std::vector<std::string> parts;
  if (const auto lines = book_lines(start))
    parts.push_back(fmt::format("{} ({})", book.value_or("a book"), counted(*lines, "opening")));
  if (start.contains("starts")) parts.push_back(counted(start.at("starts"), "start position"));
  if (start.contains("genfens")) parts.emplace_back("the engine's genfens");
  for (const char* key : {"position", "moves"}) {
    if (const auto given = text_at(start, key)) parts.push_back(*given);
  }
  if (const int plies = start.at("random_plies"); plies > 0) {
    parts.push_back(fmt::format("{} random {}", plies, plies == 1 ? "ply" : "plies"));
    if (start.contains("random_among"))
      parts.back() += fmt::format(" among {} good moves", start.at("random_among").get<int>());
  }
  if (start.contains("scores")) {
    parts.push_back(fmt::format("those with a lead of {} to {}",
                                start.at("scores").at(0).get<int>(),
                                start.at("scores").at(1).get<int>()));
  }
  return parts.empty() ? "the start position" : fmt::format("{}", fmt::join(parts, ", then "));
}

std::string adjudication_text(const Json& rules) {
  std::vector<std::string> parts;
  for (const auto& [name, rule] : rules.items()) {
    if (rule.is_number()) {
      parts.push_back(fmt::format("{} of {} men", name, rule.get<int>()));
      continue;
    }
    parts.push_back(fmt::format("{} at {} for {}", name, rule.at("score").get<int>(),
                                counted(rule.at("moves"), "move")));
    if (const int plies = rule.at("after_plies"); plies > 0)
      parts.back() += fmt::format(" after ply {}", plies);
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

Setup read_setup(const Json& resolved, const BuildRecords& builds) {
  const Json labels = resolved.value("labels", Json::object());
  Setup setup{.book = text_at(labels, "book"), .seed = resolved.at("seed")};
  for (std::size_t i = 0; const Json& player : resolved.at("players")) {
    const Json own = labels.contains("players") ? labels.at("players").at(i++) : Json::object();
    setup.players.push_back(player_setup(resolved, player, own, builds));
  }
  const GameInfo& game = find_game_of_run(resolved.at("game").get<std::string>());
  const RuleValues usual = game.usual_rules();
  for (const auto& [option, value] : resolved.at("rules").items()) {
    if (!usual.contains(option) || usual.at(option) != value.get<std::string>())
      setup.rules[option] = value;
  }
  const Json& start = resolved.at("start_from");
  setup.openings = openings_text(start, setup.book);
  if (resolved.contains("adjudicate"))
    setup.adjudication = adjudication_text(resolved.at("adjudicate"));
  setup.openings_digest = digest_of_json(start);
  if (start.at("random_plies") == 0 && !start.contains("genfens") && !start.contains("scores") &&
      !has_die(game, resolved.at("rules")))
    setup.opening_count = book_lines(start).value_or(start.value("starts", 1));
  setup.is_timed = resolved.contains("scale_clocks");
  if (resolved.contains("after")) setup.after = resolved.at("after");
  return setup;
}

}  // namespace spar
