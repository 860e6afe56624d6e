#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "coordinator/queue/rate_meter.h"
#include "coordinator/runs/base/run.h"

namespace spar {

// One line of at most `columns` characters: a bar if `with_bar` and there is room, then games,
// rate, time left and the run's note. A paused run has no rate.
std::string progress_text(const Progress& progress, std::int64_t games, std::optional<double> rate,
                          int columns, bool with_bar);

// Shows a run's progress on standard error: one live line on a terminal, and otherwise a plain
// line every few seconds.
class ProgressLine {
 public:
  ProgressLine(std::int64_t games, Instant now);

  // Cheap to call often: it asks for the progress only when it draws, and says if it has.
  bool update(const std::function<Progress()>& progress, std::int64_t games, Instant now);
  void set_paused(bool is_paused) { is_paused_ = is_paused; }
  void erase() const;

 private:
  bool live_;
  bool is_paused_ = false;
  RateMeter meter_;
  Instant start_;
  Instant drawn_;
};

}  // namespace spar
