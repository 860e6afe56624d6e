#include "cli/output/progress_line.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cmath>

#include <fmt/core.h>

#include "cli/output/log.h"
#include "coordinator/views/figures.h"
#include "coordinator/views/table.h"

namespace spar {
namespace {

int terminal_columns() {
  winsize size{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);  // NOLINT(*-vararg)
  return size.ws_col > 0 ? size.ws_col : 80;
}

std::string bar(double fraction, int cells) {
  std::string drawn;
  for (int cell = 0; cell < cells; ++cell) drawn += cell + 0.5 < fraction * cells ? "█" : "░";
  return drawn;
}

}  // namespace

std::string progress_text(const Progress& progress, std::int64_t games, std::optional<double> rate,
                          int columns, bool with_bar) {
  std::string text = with_commas(games);
  if (progress.total) text += "/" + with_commas(*progress.total);
  text += rate ? fmt::format(" games  {:.{}f}/s", *rate, *rate < 10 ? 1 : 0) : " games  paused";
  if (progress.total && *progress.total > games && rate && *rate > 0) {
    text +=
        fmt::format("  {} left", time_text(static_cast<double>(*progress.total - games) / *rate));
  }
  if (!progress.note.empty()) text += "  " + progress.note;
  if (progress.positions > 0 && rate) {
    const double each = static_cast<double>(progress.positions) / static_cast<double>(games);
    text += fmt::format("  {}/s", with_commas(std::llround(*rate * each)));
  }

  // The bar's length depends on the terminal alone, so that it does not jitter with the text.
  const int text_columns = progress.positions > 0 ? 80 : 64;
  const int cells = std::min(columns - text_columns, 30);
  if (with_bar && progress.total && *progress.total > 0 && cells >= 8) {
    const double fraction = static_cast<double>(games) / static_cast<double>(*progress.total);
    text = bar(fraction, cells) + " " + text;
  }
  return cut_to_width(text, columns);
}

ProgressLine::ProgressLine(std::int64_t games, Instant now)
    : live_(has_live_terminal()), start_(now), drawn_(now) {
  meter_.note(games, now);
}

bool ProgressLine::update(const std::function<Progress()>& progress, std::int64_t games,
                          Instant now) {
  using std::chrono::milliseconds;
  // Plain lines thin out as a run goes on, so that a day's log stays short.
  const Duration plain_gap =
      std::clamp<Duration>((now - start_) / 10, milliseconds(5000), milliseconds(60'000));
  if (now - drawn_ < (live_ ? milliseconds(100) : plain_gap)) return false;
  drawn_ = now;
  const Progress current = progress();
  if (is_paused_) meter_ = {};
  meter_.note(games, now);
  const auto rate = is_paused_ ? std::nullopt : std::optional(meter_.rate().value_or(0));
  if (live_) {
    fmt::print(stderr, "{}{}", kEraseLine,
               progress_text(current, games, rate, terminal_columns() - 1, true));
  } else {
    fmt::print(stderr, "{}\n", progress_text(current, games, rate, 200, false));
  }
  return true;
}

void ProgressLine::erase() const {
  if (live_) fmt::print(stderr, "{}", kEraseLine);
}

}  // namespace spar
