#include "cli/patch/patch.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "cli/patch/definitions.h"
#include "cli/patch/unified_diff.h"
#include "engine/base/words.h"

namespace spar {
namespace {

// One way to read a parameter's name.
struct Reading {
  std::string key;
  std::vector<std::size_t> indices;
};

// The whole name; and then with one more of its last words as an index, for as long as they can be.
std::vector<Reading> readings_of(std::string_view name) {
  constexpr auto kPhases =
      std::to_array<std::pair<std::string_view, std::size_t>>({{"middlegame", 0},
                                                               {"midgame", 0},
                                                               {"opening", 0},
                                                               {"mg", 0},
                                                               {"endgame", 1},
                                                               {"ending", 1},
                                                               {"eg", 1}});
  std::vector<Reading> readings{{.key = key_of_name(name)}};
  std::optional<std::size_t> phase;  // It is the last index, wherever it stands.
  std::string phase_word;
  std::vector<std::size_t> numbers;
  for (std::string rest = lower_case(name); true;) {
    rest.erase(rest.find_last_not_of(" _-.,[]()") + 1);
    const std::size_t digits = rest.find_last_not_of("0123456789") + 1;
    const auto* word =
        std::ranges::find_if(kPhases, [&](const auto& each) { return rest.ends_with(each.first); });
    if (const auto number = plain_integer(rest.substr(digits))) {
      numbers.insert(numbers.begin(), *number);
      rest.erase(digits);
    } else if (word != kPhases.end() && !phase) {
      phase = word->second;
      phase_word = word->first;
      rest.erase(rest.size() - word->first.size());
    } else {
      return readings;
    }
    const std::string key = key_of_name(name.substr(0, rest.size()));
    // Each phase may have a table of its own.
    const bool is_new = std::ranges::count(readings, key + phase_word, &Reading::key) == 0;
    if (phase && !numbers.empty() && is_new)
      readings.push_back({.key = key + phase_word, .indices = numbers});
    readings.push_back({.key = key, .indices = numbers});
    if (phase) readings.back().indices.push_back(*phase);
  }
}

bool is_inside(const char* place, std::string_view text) {
  return std::less_equal()(text.data(), place) && std::less()(place, std::to_address(text.end()));
}

class Placer {
 public:
  Placer(std::span<const TunedParameter> parameters, std::span<const SourceFile> sources)
      : sources_(sources) {
    for (const TunedParameter& parameter : parameters) {
      for (const Reading& reading : readings_of(parameter.name)) definitions_[reading.key];
    }
    for (const SourceFile& source : sources) {
      const auto is_wanted = [&](const std::string& key) { return definitions_.contains(key); };
      const auto tokens = tokenize(source.bytes, source.path.ends_with(".py"));
      for (Definition& found : definitions_in(tokens, is_wanted))
        definitions_[found.key].push_back(std::move(found));
    }
    for (const TunedParameter& parameter : parameters) places_.push_back(find_places(parameter));
  }

  // Why the parameter of that index cannot be placed; empty if it can.
  [[nodiscard]] std::string doubt_about(std::size_t index) const {
    const Places& places = places_[index];
    // Of two definitions, as under #ifdef, the other may be the one in force.
    if (places.wrong)
      return fmt::format("{} has {}", where(places.wrong->text), places.wrong->text);
    if (places.right.empty()) return "no definition with a plain number was found";
    if (std::ranges::all_of(places.right, [](const auto& place) { return place.first->is_text; })) {
      return fmt::format("{} only prints its default, and no variable has its name",
                         where(places.right[0].second.text));
    }
    std::vector<std::string> variables;
    for (const auto& [definition, number] : places.right) {
      if (misread_.contains(definition))
        return fmt::format("other items of the list at {} are not as their names say",
                           where(definition->name));
      if (claims_.count(number.text.data()) > 1)
        return fmt::format("another parameter has the same place, {}", where(number.text));
      if (!definition->is_quoted) variables.push_back(where(number.text));
    }
    return variables.size() > 1 ? fmt::format("it is defined at {}", fmt::join(variables, " and "))
                                : "";
  }

  [[nodiscard]] const auto& places_of(std::size_t index) const { return places_[index].right; }

 private:
  struct Places {
    std::vector<std::pair<const Definition*, Literal>> right;  // They hold its start.
    std::optional<Literal> wrong;
  };

  Places find_places(const TunedParameter& parameter) {
    Places places;
    for (const Reading& reading : readings_of(parameter.name)) {
      for (const Definition& definition : definitions_.at(reading.key)) {
        const std::optional<Literal> number = definition.value.at(reading.indices);
        if (!number) continue;
        if (number->value == parameter.start) {
          places.right.emplace_back(&definition, *number);
          claims_.insert(number->text.data());
        } else {
          places.wrong = number;
          // The indices may count from 1, or the table be upside down, and then any match is
          // chance.
          if (!reading.indices.empty()) misread_.insert(&definition);
        }
      }
    }
    return places;
  }

  [[nodiscard]] std::string where(std::string_view text) const {
    const SourceFile& source = *std::ranges::find_if(
        sources_, [&](const SourceFile& each) { return is_inside(&text.front(), each.bytes); });
    return fmt::format("{}:{}", source.path,
                       1 + std::count(source.bytes.data(), &text.front(), '\n'));
  }

  std::span<const SourceFile> sources_;
  std::map<std::string, std::vector<Definition>> definitions_;
  std::vector<Places> places_;
  std::multiset<const char*> claims_;
  std::set<const Definition*> misread_;
};

// In a table whose numbers are right-aligned, a new one ends in the same column if it can.
void append_aligned(std::string& text, std::string_view line, std::size_t old_size,
                    const std::string& number) {
  const bool is_table =
      trim(line).find("  ") != std::string_view::npos || line.find("( ") != std::string_view::npos;
  const std::size_t mark = text.find_last_not_of(' ');
  if (is_table && mark != std::string::npos &&
      std::string_view("(,{[\n").find(text[mark]) != std::string_view::npos) {
    const std::size_t width = text.size() - (mark + 1) + old_size;
    text.erase(mark + 1);
    text.append(width - std::min(width, number.size()), ' ');
  }
  text += number;
}

std::string edited(std::string_view source,
                   const std::map<const char*, std::pair<Literal, double>>& edits) {
  std::string text;
  std::size_t copied = 0;
  for (const auto& [place, edit] : edits) {
    if (!is_inside(place, source)) continue;
    const auto& [number, value] = edit;
    const std::size_t offset = place - source.data();
    const std::size_t line = source.rfind('\n', offset) + 1;
    text += source.substr(copied, offset - copied);
    append_aligned(text, source.substr(line, source.find('\n', offset) - line), number.text.size(),
                   number.rewritten(value));
    copied = offset + number.text.size();
  }
  return text.append(source.substr(copied));
}

}  // namespace

Patch make_patch(std::span<const TunedParameter> parameters, std::span<const SourceFile> sources) {
  const Placer placer(parameters, sources);
  Patch patch;
  std::map<const char*, std::pair<Literal, double>> edits;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const TunedParameter& parameter = parameters[i];
    if (parameter.value == parameter.start) continue;
    if (const std::string doubt = placer.doubt_about(i); !doubt.empty()) {
      patch.unplaced.push_back(fmt::format("{} ({} to {}): {}", parameter.name, parameter.start,
                                           parameter.value, doubt));
      continue;
    }
    ++patch.placed;
    for (const auto& [definition, number] : placer.places_of(i))
      edits[number.text.data()] = {number, parameter.value};
  }
  for (const SourceFile& source : sources)
    patch.diff += unified_diff(source.path, source.bytes, edited(source.bytes, edits));
  return patch;
}

}  // namespace spar
