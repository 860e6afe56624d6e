#include "coordinator/runs/base/streamed_openings.h"

#include <unordered_map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "coordinator/runs/base/opening_stream.h"
#include "coordinator/views/figures.h"

namespace spar {
namespace {

class StreamedRun final : public Run {
 public:
  StreamedRun(const Config& config, Reuse reuse, std::unique_ptr<Run> run)
      : run_(std::move(run)), reuse_(reuse), stream_(config, reuse == Reuse::kNever) {
    plan();
  }

  [[nodiscard]] std::int64_t horizon() const override { return planned_; }
  [[nodiscard]] Fixture fixture(std::int64_t number) const override {
    Fixture fixture = run_->fixture(number);
    fixture.opening = openings_[places_.at(fixture.opening.seed)];
    return fixture;
  }
  void absorb(const PlayedGame& game) override {
    run_->absorb(game);
    ++absorbed_;
    plan();
  }

  // The stream asks only while the run has no analyses, so none ever changes its number.
  [[nodiscard]] std::span<const Analysis> analyses() const override {
    return is_streaming() ? stream_.analyses() : run_->analyses();
  }
  void absorb_analysis(const AnalysisResult& result) override {
    is_streaming() ? stream_.absorb(result) : run_->absorb_analysis(result);
    plan();
  }

  [[nodiscard]] bool needs_step() const override { return run_->needs_step(); }
  [[nodiscard]] StepJob step_job() const override { return run_->step_job(); }
  void adopt(const Step& step) override {
    run_->adopt(step);
    plan();
  }

  [[nodiscard]] std::optional<std::string> failure() const override {
    if (auto failure = run_->failure() ? run_->failure() : stream_.failure()) return failure;
    if (!is_short_) return std::nullopt;
    return fmt::format(
        "start_from gives only {}, and the tune needs a new one for each pair; "
        "widen its scores, or give it more to choose from",
        counted(std::ssize(openings_), "opening"));
  }
  [[nodiscard]] bool finished() const override { return run_->finished(); }
  [[nodiscard]] Progress progress() const override {
    Progress progress = run_->progress();
    if (is_streaming() && absorbed_ == 0) progress.note = "choosing openings";
    return progress;
  }
  [[nodiscard]] Json estimates() const override { return run_->estimates(); }
  [[nodiscard]] std::any results() const override { return run_->results(); }

 private:
  [[nodiscard]] bool is_streaming() const { return !stream_.analyses().empty(); }

  // It asks for more once half of what it would plan is missing.
  void plan() {
    if (run_->finished()) return;
    const std::int64_t end =
        std::min(run_->horizon(), (absorbed_ + lookahead_after(absorbed_)) / 2 * 2);
    while (planned_ < end && replace(run_->fixture(planned_).opening)) ++planned_;
    const std::int64_t missing = end - planned_;
    if (missing > 0 && missing >= planned_ - absorbed_ && run_->analyses().empty())
      stream_.ask_for((missing + 1) / 2);
    // Asking may show that there are no more.
    while (planned_ < end && stream_.is_exhausted() && replace(run_->fixture(planned_).opening))
      ++planned_;
  }

  // False if there is none to take its place yet.
  bool replace(const Opening& own) {
    if (places_.contains(own.seed)) return true;
    if (auto next = stream_.take()) {
      openings_.push_back(std::move(*next));
    } else if (!stream_.is_exhausted() || openings_.empty()) {
      return false;
    } else if (reuse_ == Reuse::kNever) {
      is_short_ = true;
      return false;
    }
    places_.emplace(own.seed, places_.size() % openings_.size());
    return true;
  }

  std::unique_ptr<Run> run_;
  Reuse reuse_;
  OpeningStream stream_;
  std::vector<Opening> openings_;
  std::unordered_map<std::uint64_t, std::size_t> places_;  // By the seed of the run's own opening.
  std::int64_t planned_ = 0;
  std::int64_t absorbed_ = 0;
  bool is_short_ = false;  // Of openings.
};

}  // namespace

std::unique_ptr<Run> with_streamed_openings(const Config& config, Reuse reuse,
                                            std::unique_ptr<Run> run) {
  if (!config.start_from.needs_workers()) return run;
  return std::make_unique<StreamedRun>(config, reuse, std::move(run));
}

}  // namespace spar
