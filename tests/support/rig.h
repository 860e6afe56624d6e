// A coordinator without its network or clock, and workers to go with it.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "coordinator/api/grpc/dispatcher.h"
#include "coordinator/api/grpc/rpc_error.h"
#include "tests/support/files.h"

namespace spar {

// As `spar worker` would describe itself.
v1::Worker worker_named(WorkerId id);

// Plays a batch of built-in players, each game once in the life of the process.
v1::ReportRequest play_honestly(const v1::Batch& batch, const v1::Worker& worker);
// Plays legal games, but with the weights turned upside down.
v1::ReportRequest play_wrongly(v1::Batch batch, const v1::Worker& worker);

class Rig {
 public:
  explicit Rig(const TrustPolicy& policy = {});

  // As after kill -9: whatever was not committed is lost.
  void restart();

  // Returns the run's number. `files` are the texts of those that it names.
  std::int64_t submit(const std::string& yaml, const std::map<std::string, std::string>& files = {},
                      const std::string& owner = "");
  [[nodiscard]] RunRow row(std::int64_t run) const;
  [[nodiscard]] Json status(std::int64_t run) const;

  [[nodiscard]] Store& store() const { return coordinator_->store(); }
  [[nodiscard]] Coordinator& coordinator() const { return *coordinator_; }
  [[nodiscard]] Queue& queue() const { return coordinator_->queue(); }
  [[nodiscard]] Dispatcher& dispatcher() const { return *dispatcher_; }

  std::optional<v1::Batch> lease(const v1::Worker& worker, int most = 0);
  // Commits it too.
  void deliver(const v1::ReportRequest& report) const;
  // False if there was nothing to play.
  bool play_one(const v1::Worker& worker, int most = 0);
  [[nodiscard]] bool arbitrate() const;
  // With one honest worker, until nothing is left.
  void finish(const v1::Worker& worker);
  void wait(Duration time);

  // Does the oldest waiting job. False if there is none.
  bool do_job() const;  // NOLINT(*-nodiscard)

  bool does_jobs_at_once = true;  // Otherwise they wait for do_job.
  Instant now = Instant() + std::chrono::hours(1);

 private:
  void settle() const;

  TrustPolicy policy_;
  Scratch scratch_;
  std::unique_ptr<Coordinator> coordinator_;
  std::unique_ptr<Dispatcher> dispatcher_;
};

// The status of that run when one honest worker plays it, without what differs between stores.
Json calm_outcome(const std::string& yaml);
Json outcome_of(Json status);

}  // namespace spar
