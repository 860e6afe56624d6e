#include "coordinator/api/http/api_call.h"

#include <algorithm>

#include <fmt/core.h>

#include "coordinator/model/config.h"
#include "engine/base/names.h"
#include "engine/base/words.h"

namespace spar {

std::string ApiCall::text(const char* name) const {
  const auto found = query.find(name);
  return found == query.end() ? "" : found->second;
}

std::string ApiCall::choice(const char* name, std::span<const std::string_view> choices) const {
  return text(name).empty() ? "" : std::string(choices[find_name(name, text(name), choices)]);
}

std::int64_t ApiCall::number(const char* name) const {
  return text(name).empty() ? 0 : parse_integer(name, text(name), 0, kMostGames);
}

bool ApiCall::flag(const char* name) const {
  constexpr std::array<std::string_view, 2> kTruths = {"true", "false"};
  return choice(name, kTruths) == "true";
}

JsonBody::JsonBody(std::string_view body, std::initializer_list<std::string_view> fields) {
  const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
    if (depth > 2) throw InputError("the request is nested too deeply");
    return true;
  };
  json_ = Json::parse(body, is_shallow, false);
  if (!json_.is_object()) throw InputError("the request is not a JSON object");
  for (const auto& [key, value] : json_.items()) static_cast<void>(find_name("field", key, fields));
}

std::string JsonBody::text(const char* key) const {
  if (!json_.value(key, Json("")).is_string())
    throw InputError(fmt::format("{} must be text", key));
  return json_.value(key, "");
}

std::vector<std::string> JsonBody::texts(const char* key) const {
  const Json list = json_.value(key, Json::array());
  if (!list.is_array() || !std::ranges::all_of(list, &Json::is_string))
    throw InputError(fmt::format("{} must be a list of texts", key));
  return list;
}

std::int64_t JsonBody::number(const char* key, std::int64_t min, std::int64_t max) const {
  return has(key) ? parse_integer(key, json_.at(key).dump(), min, max) : 0;
}

bool JsonBody::flag(const char* key) const {
  if (!json_.value(key, Json(false)).is_boolean())
    throw InputError(fmt::format("{} must be true or false", key));
  return json_.value(key, false);
}

bool has_words(std::string_view text, std::string_view search) {
  const std::string lower = lower_case(text);
  return std::ranges::all_of(split_words(search), [&](std::string_view word) {
    return lower.find(lower_case(word)) != std::string::npos;
  });
}

}  // namespace spar
