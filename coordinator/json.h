// Declares Json cheaply. Sources that use it include <nlohmann/json.hpp> too.
#pragma once

#include <optional>

#include <nlohmann/json_fwd.hpp>

namespace spar {

// Keeps its keys in the order they were added, which is the order people read them in.
using Json = nlohmann::ordered_json;

}  // namespace spar

// An undefined figure is null.
template <class Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
  template <class AnyJson>
  static void to_json(AnyJson& json, const std::optional<Value>& value) {
    json = value ? AnyJson(*value) : AnyJson();
  }

  template <class AnyJson>
  static void from_json(const AnyJson& json, std::optional<Value>& value) {
    value = json.is_null() ? std::nullopt : std::optional(json.template get<Value>());
  }
};
