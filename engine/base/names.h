// Looking up a name that a user typed, with a suggestion when it is wrong.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace spar {

// The `name` member of each item.
template <class Items>
std::vector<std::string_view> names_of(const Items& items) {
  std::vector<std::string_view> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

// Whether `name` looks like a mistyped, shortened or lengthened `valid`.
bool is_close_to(std::string_view name, std::string_view valid);

// "unknown KIND 'name'; did you mean 'nearest'?", or the valid names if none is close.
std::string unknown_name(std::string_view kind, std::string_view name,
                         std::span<const std::string_view> valid);

// The place of `name` in `valid`. Throws InputError if it has none.
std::size_t find_name(std::string_view kind, std::string_view name,
                      std::span<const std::string_view> valid);

// True, yes or on, or false, no or off, in any case.
std::optional<bool> truth_of(std::string_view value);

// As find_name, for a value. Among true and false it may be any word of truth_of.
std::size_t find_choice(std::string_view kind, std::string_view value,
                        std::span<const std::string_view> choices);

}  // namespace spar
