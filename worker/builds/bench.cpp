#include "worker/builds/bench.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include <fmt/core.h>

#include "engine/base/detailed_error.h"
#include "engine/base/words.h"
#include "worker/process/tool.h"

namespace spar {
namespace {

// A line in lower case, with each punctuation mark as a word of its own, and 1,234 as 1234.
class BenchLine {
 public:
  explicit BenchLine(std::string_view line) {
    std::string text;
    for (std::size_t i = 0; i < line.size(); ++i) {
      const char c = line[i];
      const bool in_number =
          i > 0 && i + 1 < line.size() && is_digit(line[i - 1]) && is_digit(line[i + 1]);
      if (in_number && c == ',') continue;
      const bool is_mark = (!in_number || c != '.') &&
                           std::string_view(":=,;.|()[]").find(c) != std::string_view::npos;
      text += is_mark ? std::string{' ', c, ' '} : std::string{c};
    }
    for (const std::string_view word : split_words(text)) words_.push_back(lower_case(word));
  }

  // An `info` line of UCI, other than `info string`.
  [[nodiscard]] bool is_info() const { return is(0, {"info"}) && !is(1, {"string"}); }

  [[nodiscard]] std::optional<std::int64_t> count() const {
    if (is_info() && find({"depth", "score", "pv", "currmove"}, 0) < size()) return std::nullopt;
    for (int i = find({"nodes"}, 0); i < size(); i = find({"nodes"}, i + 1)) {
      if (const auto nodes = count_beside(i)) return nodes;
    }
    if (const auto searched =
            is(0, {"searched"}) && is(2, {"positions"}) ? number(1) : std::nullopt)
      return searched;
    // "Bench: N", but not "Bench 13:", "Bench 13 finished" or "Bench: 900 ms".
    const int value = after_label(find({"bench"}, 0));
    if (!is(value - 1, {":", "="}) && value + 1 < size()) return std::nullopt;
    return is(value + 1, {":", "ms", "s", "seconds", "nps", "positions", "nodes"}) ? std::nullopt
                                                                                   : number(value);
  }

  [[nodiscard]] std::optional<std::int64_t> speed() const {
    if (is_info() && find({"depth", "score", "pv", "currmove"}, 0) < size()) return std::nullopt;
    int first = find({"nps", "nodes/second", "nodes/sec", "nodes/s"}, 0);
    int last = first;
    if (const int per = find({"per"}, 0); first == size() && is(per - 1, {"nodes"})) {
      first = per - 1;
      last = per + 1;
    }
    if (first == size()) return std::nullopt;
    const auto before = rate(first - 1);
    const auto after = rate(after_label(last));
    if (!before || !after) return before ? before : after;
    // "5 nodes 9 nps 13 ms", and "nodes 5 nps 9".
    const bool is_label = before == count() || is(last + 1, {":", "="}) || last + 2 == size();
    return is_label ? after : before;
  }

  // A small number in running text, as in "make bench 13 faster", is no count.
  [[nodiscard]] std::optional<std::int64_t> count_in_message() const {
    std::optional<std::int64_t> last;
    for (int i = find({"bench"}, 0); i < size(); i = find({"bench"}, i + 1)) {
      const int before = after_label(i);
      const int value = is(before + 1, {"->"}) ? before + 2 : before;
      const bool ends_phrase =
          value + 1 == size() || is(value + 1, {",", ";", ".", "|", "(", ")", "]", "nodes"});
      const auto count = number(value);
      if (count && (*count >= 1000 || (ends_phrase && value == before))) last = count;
    }
    return last;
  }

 private:
  [[nodiscard]] std::optional<std::int64_t> rate(int i) const {
    const double value = plain_number(word(i)).value_or(0);
    return value >= 1 && value < 1e15 ? std::optional(std::llround(value)) : std::nullopt;
  }

  // The word "nodes" at `i` is the unit of the number before it, or the label of the one after.
  [[nodiscard]] std::optional<std::int64_t> count_beside(int i) const {
    if (is(i + 1, {"per", "/"})) return std::nullopt;
    const int value = after_label(is(i + 1, {"searched"}) ? i + 1 : i);
    const auto before = number(i - 1);
    const auto after = number(value);
    if (!before || !after) return before ? before : after;
    // Both "5 nodes 9 nps" and "time 5 nodes 9 nps 2" are in use.
    const bool ends_with_rate = is(value + 1, {"nps"}) && number(value + 2) && value + 3 == size();
    const bool is_label = is_info() || ends_with_rate || is(value - 1, {":", "="}) ||
                          value + 1 == size() ||
                          is(is(i - 2, {":", "="}) ? i - 3 : i - 2, {"time", "depth", "nps"});
    return is_label ? after : before;
  }

  [[nodiscard]] int size() const { return static_cast<int>(words_.size()); }
  [[nodiscard]] std::string_view word(int i) const {
    return i >= 0 && i < size() ? words_[i] : std::string_view();
  }
  [[nodiscard]] std::optional<std::int64_t> number(int i) const { return plain_integer(word(i)); }
  [[nodiscard]] bool is(int i, std::initializer_list<std::string_view> choices) const {
    return std::ranges::count(choices, word(i)) > 0;
  }
  [[nodiscard]] int find(std::initializer_list<std::string_view> choices, int from) const {
    while (from < size() && !is(from, choices)) ++from;
    return from;
  }
  [[nodiscard]] int after_label(int i) const { return is(i + 1, {":", "="}) ? i + 2 : i + 1; }

  Words words_;
};

// Without Markdown's emphasis, and with 1 234 567, 1.234.567 or 1_234_567 as one number.
std::string as_typed_plainly(std::string_view line) {
  const auto digits_at = [&](std::size_t i) {
    return std::min(line.find_first_not_of("0123456789", i), line.size()) - i;
  };
  std::string text;
  for (std::size_t i = 0, run = 0; i < line.size(); ++i) {
    const char c = line[i];
    const bool is_separator = run >= 1 && run <= 3 &&
                              std::string_view(" ._'").find(c) != std::string_view::npos &&
                              digits_at(i + 1) == 3;
    run = is_digit(c) ? run + 1 : 0;
    if (!is_separator && c != '*' && c != '`') text += c;
  }
  return text;
}

}  // namespace

std::optional<std::int64_t> bench_count_in(std::string_view line) {
  return BenchLine(line).count();
}

std::optional<std::int64_t> bench_speed_in(std::string_view line) {
  return BenchLine(line).speed();
}

std::optional<std::int64_t> bench_count_in_message(std::string_view line) {
  return BenchLine(as_typed_plainly(line)).count_in_message();
}

Bench run_bench(Program program, const Words& arguments, const std::atomic<bool>& stop) {
  if (arguments.empty()) return {};
  program.args.insert(program.args.end(), arguments.begin(), arguments.end());
  // A search may report its progress as `info nodes N`, so such lines yield to any other count.
  struct Printed {
    std::optional<std::int64_t> nodes;
    std::optional<std::int64_t> speed;
  };
  Printed total;
  Printed info;
  const Instant start = steady_now();
  run_tool(program, std::chrono::minutes(10), stop, [&](std::string_view text) {
    const BenchLine line(text);
    Printed& last = line.is_info() ? info : total;
    if (const auto count = line.count()) last.nodes = count;
    if (const auto speed = line.speed()) last.speed = speed;
  });
  const auto [nodes, speed] = total.nodes ? total : info;
  if (!nodes) {
    throw DetailedError(
        fmt::format("`{}` printed no count such as '1234 nodes'; `bench: []` skips the bench",
                    command_text(program)));
  }
  const double by_clock = std::ceil(static_cast<double>(*nodes) / seconds(steady_now() - start));
  return {.nodes = *nodes,
          .nodes_per_second = speed.value_or(std::llround(std::min(by_clock, 1e15)))};
}

}  // namespace spar
