#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "engine/base/words.h"
#include "engine/records/formats.h"

namespace spar {
namespace {

using nlohmann::json;

json parse_line(const std::string& line) {
  static constexpr int kDeepest = 16;
  // With a callback, the parser takes time for each object in proportion to its siblings.
  static constexpr int kMostObjects = 1000;
  int objects = 0;
  std::set<std::string> keys;
  const auto check = [&](int depth, json::parse_event_t event, json& value) {
    if (depth > kDeepest) throw InputError(fmt::format("nested more than {} deep", kDeepest));
    if (event == json::parse_event_t::object_start && ++objects > kMostObjects)
      throw InputError(fmt::format("more than {} objects", kMostObjects));
    if (depth == 1 && event == json::parse_event_t::key &&
        !keys.insert(value.get<std::string>()).second) {
      throw InputError(fmt::format("the key {} is repeated", quote(value.get<std::string>())));
    }
    return true;
  };
  try {
    return json::parse(line, check);
  } catch (const json::parse_error& error) {
    throw InputError(fmt::format(
        "invalid JSON at column {}; JSON Lines has one whole object on each line", error.byte));
  } catch (const json::out_of_range&) {
    throw InputError("invalid JSON: a number is too large");
  }
}

std::string text_of(const json& value, std::string_view what) {
  if (!value.is_string()) throw InputError(fmt::format("{} must be text", what));
  return value.get<std::string>();
}

void read_details(const json& game, Record& record) {
  if (const json position = game.value("position", json()); !position.is_null()) {
    record.position = text_of(position, "position");
  }
  if (const json result = game.value("result", json()); !result.is_null()) {
    record.set_result(text_of(result, "result"), record.where);
  }
  if (const json variant = game.value("variant", json()); variant.is_string()) {
    record.variant = variant.get<std::string>();
  }
  const json rules = game.value("rules", json());
  if (!rules.is_null() && !rules.is_object()) throw InputError("rules must be an object");
  for (const auto& [option, value] : rules.items()) {
    record.rules[option] = value.is_string() ? value.get<std::string>() : value.dump();
  }
  for (const Side side : {kFirst, kSecond}) {
    const json name = game.value(std::string(side_name(side)), json());
    if (name.is_string()) record.players[side] = name.get<std::string>();
  }
}

std::vector<std::string> turns_of(const json& game) {
  if (!game.is_object() || !game.contains("moves")) {
    throw InputError("expected an object with \"moves\"");
  }
  const json& moves = game["moves"];
  std::vector<std::string> turns;
  if (moves.is_array()) {
    for (const json& move : moves) turns.emplace_back(trim(text_of(move, "a move")));
  } else if (moves.is_string()) {
    for (const auto word : split_words(moves.get_ref<const std::string&>())) {
      turns.emplace_back(word);
    }
  } else {
    throw InputError("moves must be a list");
  }
  return turns;
}

}  // namespace

std::optional<Record> read_json_line(TextFile& file) {
  const auto line = next_filled_line(file);
  if (!line) return std::nullopt;
  Record record{.where = file.where()};
  try {
    const json game = parse_line(*line);
    for (std::string& turn : turns_of(game)) record.add_turn(std::move(turn), record.where);
    read_details(game, record);
  } catch (const InputError& error) {
    record.reject(record.where, error.what());
  }
  return record;
}

}  // namespace spar
