// Usage: synthetic_tuning [problems|window]
// Compares adaptive with SPSA on made-up engines, by the Elo still lost; see docs/figures.md.
#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <functional>
#include <numeric>
#include <string_view>
#include <thread>

#include <fmt/core.h>

#include "coordinator/optimizers/adaptive/adaptive.h"
#include "coordinator/optimizers/spsa.h"
#include "tests/support/bowl.h"

namespace spar {
namespace {

struct Problem {
  BowlShape shape;
  int size = 0;

  // Small problems are noisier, and cheaper.
  [[nodiscard]] int seeds() const { return std::max(6, 512 / size); }
};

struct Gains {
  double c_end = 1.0 / 20;  // Of the range.
  double r_end = 0.002;
};

double mean_over_seeds(const Problem& problem,
                       const std::function<double(const Bowl&, BlackBoxProblem)>& elo_lost) {
  std::vector<double> losses(problem.seeds());
  std::atomic<int> next = 0;
  std::vector<std::jthread> threads(std::max(std::thread::hardware_concurrency(), 1U));
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int seed = next++; seed < problem.seeds(); seed = next++) {
        const Bowl bowl(problem.size, problem.shape, seed);
        losses[seed] = elo_lost(bowl, {.parameters = bowl.parameters(), .seed = derive(1, seed)});
      }
    });
  }
  threads.clear();
  return std::accumulate(losses.begin(), losses.end(), 0.0) / problem.seeds();
}

double by_adaptive(const Problem& problem, int games, int window, bool from_optimum = false) {
  return mean_over_seeds(problem, [&](const Bowl& bowl, BlackBoxProblem task) {
    task.pairs = games / 2;
    task.window = window;
    for (int i = 0; from_optimum && i < problem.size; ++i)
      task.parameters[i].start = bowl.optimum()[i];
    Adaptive adaptive(task);
    return bowl.tune(adaptive, task.pairs);
  });
}

double by_spsa(const Problem& problem, int games, int window, Gains gains) {
  return mean_over_seeds(problem, [&](const Bowl& bowl, BlackBoxProblem task) {
    task.pairs = games / 2;
    task.window = window;
    for (Parameter& parameter : task.parameters) {
      parameter.c_end = gains.c_end * (parameter.max - parameter.min);
      parameter.r_end = gains.r_end;
    }
    Spsa spsa(task);
    return bowl.tune(spsa, task.pairs);
  });
}

// The grid follows the range that matters, as only someone who knew the answer could make it.
double by_best_spsa(const Problem& problem, int games) {
  double best = 1e9;
  for (const double c_end : {0.05, 0.1, 0.2, 0.35}) {
    for (const double r_end : {0.000125, 0.0005, 0.002, 0.008}) {
      const Gains gains{.c_end = problem.shape.too_wide ? c_end / 10 : c_end, .r_end = r_end};
      best = std::min(best, by_spsa(problem, games, 1, gains));
    }
  }
  return best;
}

std::string marked(double elo, double most) {
  return fmt::format(fmt::runtime(elo <= most ? "{:.1f}" : "**{:.1f}**"), elo);
}

// SPSA sees each result at once, and adaptive has the default window.
void compare_on(std::string_view name, const Problem& problem) {
  const auto adaptive = [&](int games, bool from_optimum = false) {
    return by_adaptive(problem, games, std::max(games / 200, 4), from_optimum);
  };
  fmt::print("| {} | {} | {} |", name, problem.shape.draws ? "yes" : "no", problem.size);
  double on_quarter = adaptive(1250 * problem.size / 4);
  for (const int games : {1250 * problem.size, 5000 * problem.size}) {
    const double usual = by_spsa(problem, games, 1, {});
    const double best = by_best_spsa(problem, games);
    const double on_all = adaptive(games);
    fmt::print(" {} / {:.1f} | {} / {:.1f} |", marked(on_quarter, usual), usual,
               marked(on_all, (1.5 * best) + 1), best);
    on_quarter = on_all;
  }
  fmt::print(" {} / {} |\n", marked(adaptive(1250 * problem.size, true), 3),
             marked(adaptive(5000 * problem.size, true), 3));
  static_cast<void>(std::fflush(stdout));
}

void compare_on_problems() {
  constexpr auto kShapes = std::to_array<std::pair<std::string_view, BowlShape>>({
      {"skewed", {}},
      {"correlated", {.correlated = true}},
      {"idle", {.idle = true}},
      {"near a bound", {.near_bound = true}},
      {"too wide", {.too_wide = true}},
      {"all of these", {.correlated = true, .idle = true, .near_bound = true, .too_wide = true}},
  });
  fmt::print(
      "| Problem | Draws | Parameters | 1,250: quarter / usual | 1,250: all / best "
      "| 5,000: quarter / usual | 5,000: all / best | From the optimum |\n"
      "|---|---|---|---|---|---|---|---|\n");
  for (auto [name, shape] : kShapes) {
    for (const bool draws : {false, true}) {
      shape.draws = draws;
      for (const int size : {8, 32, 128}) compare_on(name, {.shape = shape, .size = size});
    }
  }
}

void compare_windows() {
  fmt::print("| Parameters | Games | Window | adaptive | SPSA, usual | SPSA, range/5 |\n");
  fmt::print("|---|---|---|---|---|---|\n");
  for (const auto& [size, games] :
       {std::pair(8, 200'000), {32, 200'000}, {128, 200'000}, {8, 10'000}}) {
    const Problem problem{.size = size};
    for (const int window : {1, 1000}) {
      fmt::print("| {} | {} | {} | {:.1f} | {:.1f} | {:.1f} |\n", size, games, window,
                 by_adaptive(problem, games, window), by_spsa(problem, games, window, {}),
                 by_spsa(problem, games, window, {.c_end = 0.2}));
    }
  }
}

}  // namespace
}  // namespace spar

int main(int argc, char** argv) {
  const std::string_view part = argc > 1 ? std::span(argv, argc)[1] : "";
  if (!part.empty() && part != "problems" && part != "window") {
    fmt::print(stderr, "usage: synthetic_tuning [problems|window]\n");
    return 2;
  }
  if (part != "window") spar::compare_on_problems();
  if (part != "problems") spar::compare_windows();
}
