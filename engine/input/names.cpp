#include "engine/input/names.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "engine/input/input_error.h"
#include "engine/input/words.h"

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

}  // namespace

std::string unknown_name(std::string_view kind, std::string_view name,
                         std::span<const std::string_view> valid) {
  constexpr std::size_t kFew = 20;
  constexpr std::size_t kLongestCompared = 100;
  std::string message = fmt::format("unknown {} {}", kind, quote(name));
  if (valid.empty()) return message;

  const std::string typed = lower_case(name.substr(0, kLongestCompared));
  const auto distance = [&](std::string_view spelt) {
    const std::string candidate = lower_case(spelt);
    const bool shares_start = candidate.starts_with(typed) || typed.starts_with(candidate);
    return std::pair(!shares_start, edit_distance(typed, candidate));
  };
  const std::string_view nearest = std::ranges::min(valid, {}, distance);
  const auto [starts_apart, edits] = distance(nearest);
  const bool shuffled = std::ranges::is_permutation(typed, lower_case(nearest));
  if (!starts_apart || shuffled || edits <= (typed.size() + 1) / 3) {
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

}  // namespace spar
