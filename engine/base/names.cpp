#include "engine/base/names.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "engine/base/input_error.h"
#include "engine/base/words.h"

namespace spar {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replace = diagonal + (c == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replace, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

constexpr std::size_t kLongestCompared = 100;

bool share_start(std::string_view a, std::string_view b) {
  return a.starts_with(b) || b.starts_with(a);
}

}  // namespace

bool is_close_to(std::string_view name, std::string_view valid) {
  const std::string typed = lower_case(name.substr(0, kLongestCompared));
  const std::string meant = lower_case(valid);
  return share_start(typed, meant) || std::ranges::is_permutation(typed, meant) ||
         edit_distance(typed, meant) <= (typed.size() + 1) / 3;
}

std::string unknown_name(std::string_view kind, std::string_view name,
                         std::span<const std::string_view> valid) {
  constexpr std::size_t kFew = 20;
  std::string message = fmt::format("unknown {} {}", kind, quote(name));
  if (valid.empty()) return message;

  const std::string typed = lower_case(name.substr(0, kLongestCompared));
  const auto distance = [&](std::string_view spelt) {
    const std::string candidate = lower_case(spelt);
    return std::pair(!share_start(typed, candidate), edit_distance(typed, candidate));
  };
  const std::string_view nearest = std::ranges::min(valid, {}, distance);
  if (is_close_to(name, nearest)) {
    message += fmt::format("; did you mean {}?", quote(nearest));
  } else if (valid.size() <= kFew) {
    message += fmt::format("; the choices are {}", fmt::join(valid, ", "));
  } else {
    message += fmt::format("; none of the {} is close, and the nearest is {}", valid.size(),
                           quote(nearest));
  }
  return message;
}

std::size_t find_name(std::string_view kind, std::string_view name,
                      std::span<const std::string_view> valid) {
  const auto found = std::ranges::find(valid, name);
  if (found == valid.end()) throw InputError(unknown_name(kind, name, valid));
  return static_cast<std::size_t>(found - valid.begin());
}

std::optional<bool> truth_of(std::string_view value) {
  const std::string word = lower_case(trim(value));
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  return std::nullopt;
}

std::size_t find_choice(std::string_view kind, std::string_view value,
                        std::span<const std::string_view> choices) {
  const auto offers = [&](std::string_view choice) {
    return std::ranges::count(choices, choice) > 0;
  };
  if (const auto truth = truth_of(value);
      truth && offers("true") && offers("false") && !offers(value))
    value = *truth ? "true" : "false";
  return find_name(kind, value, choices);
}

}  // namespace spar
