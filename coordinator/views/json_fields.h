#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "coordinator/model/named_values.h"
#include "coordinator/views/strength_json.h"
#include "engine/base/names.h"

namespace spar {

// Maps a struct to a JSON object. A struct lists its keys once, in an overload of
//
//     void map_fields(Rating& rating, JsonFields& field) { field("elo", rating.elo); ... }
//
// which both writes and reads it. An empty optional is null, and an enum is one of its
// `json_names`. A missing key leaves its field as it was, since older releases stored fewer.
class JsonFields {
 public:
  enum class Direction : std::uint8_t { kRead, kWrite };

  JsonFields(Json& json, Direction direction) : json_(&json), direction_(direction) {}

  template <class Value>
  void operator()(const char* key, Value& value) {
    if (writes() || json_->contains(key)) below((*json_)[key]).map(value);
  }

  // Leaves the key out, rather than write null.
  template <class Value>
  void if_present(const char* key, std::optional<Value>& value) {
    if (!writes() || value) (*this)(key, value);
  }

  // The fields of `value` are in this object too, if it has `key`, which is one of them.
  template <class Value>
  void flatten(const char* key, std::optional<Value>& value) {
    if (!writes() && json_->contains(key)) value.emplace();
    if (value) map_fields(*value, *this);
  }

  // For what follows from other fields, and so is only written.
  void derived(const char* key, Json value) {
    if (writes()) (*json_)[key] = std::move(value);
  }

  // Writes a whole number without a fraction.
  void number(const char* key, double& value) {
    (*this)(key, value);
    if (writes()) (*json_)[key] = number_json(value);
  }

  template <class Value>
  void map(Value& value) {
    if constexpr (requires { map_fields(value, *this); }) {
      map_fields(value, *this);
    } else if constexpr (std::is_enum_v<Value>) {
      const auto names = json_names(value);
      std::string name(names.at(static_cast<std::size_t>(value)));
      map(name);
      value = static_cast<Value>(find_name("value", name, names));
    } else if (writes()) {
      *json_ = value;
    } else {
      json_->get_to(value);
    }
  }

  template <class Value>
  void map(std::optional<Value>& value) {
    if (!writes()) value = json_->is_null() ? std::nullopt : std::optional(Value());
    if (value) map(*value);
  }

  template <class Value>
  void map(std::vector<Value>& values) {
    if (writes()) *json_ = Json::array_t(values.size());
    values.resize(json_->size());
    for (std::size_t i = 0; i < values.size(); ++i) below(json_->at(i)).map(values[i]);
  }

  // Json's [] would search all the names before each, and there may be thousands.
  void map(NamedValues& values) {
    if (writes()) *json_ = Json::object();
    auto& object = json_->get_ref<Json::object_t&>();
    if (writes()) {
      for (const auto& [name, value] : values) object.emplace_back(name, number_json(value));
    } else {
      for (const auto& [name, value] : object) values.emplace_back(name, value.get<double>());
    }
  }

 private:
  static Json number_json(double value) {
    return value == std::floor(value) ? Json(std::llround(value)) : Json(value);
  }

  [[nodiscard]] bool writes() const { return direction_ == Direction::kWrite; }
  [[nodiscard]] JsonFields below(Json& part) const { return {part, direction_}; }

  Json* json_;
  Direction direction_;
};

template <class Value>
Json json_of(Value value) {
  Json json;
  JsonFields(json, JsonFields::Direction::kWrite).map(value);
  return json;
}

template <class Value>
Value read_json(Json json, Value value = {}) {
  JsonFields(json, JsonFields::Direction::kRead).map(value);
  return value;
}

// On one line. Invalid UTF-8, as in a path or an engine's output, is replaced.
inline std::string json_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace spar
