#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "coordinator/queue/queue.h"
#include "coordinator/queue/ref_questions.h"
#include "coordinator/queue/request_queue.h"
#include "coordinator/store/start_run.h"

namespace spar {

struct CoordinatorOptions {
  std::string store_path;
  Store::Disk disk = Store::Disk::kDetect;
  TrustPolicy trust;
  EngineList listed;                 // This machine's engines file.
  int job_threads = 64;              // At most.
  std::vector<std::string> presets;  // Files that a page may start tests with.
  // The commit of a branch or tag, for a repository that is listed. Throws InputError.
  std::function<std::string(const ListedEngine&, const std::string&)> find_commit;
};

enum class Steering : std::uint8_t { kPause, kResume, kStop };

struct Submitted {
  std::int64_t run = 0;
  bool is_new = false;
  std::string difference;  // As in StartedRun.
  std::int64_t resumed_games = 0;
  std::int64_t cores = 0;
};

// A store, a queue of runs and the workers that play them, with no network or clock of its own. One
// thread, the queue's, owns all three, so they need no locks. Others send it requests, and it hands
// heavy work to a pool.
class Coordinator {
 public:
  // Throws InputError only before it has changed the store.
  explicit Coordinator(CoordinatorOptions options);

  // For the queue's thread.

  [[nodiscard]] Store& store() { return store_; }
  [[nodiscard]] JobPool& jobs() { return jobs_; }
  [[nodiscard]] Queue& queue() { return queue_; }
  [[nodiscard]] WorkerList& workers() { return workers_; }
  [[nodiscard]] RefQuestions& ref_questions() { return ref_questions_; }

  // Makes it the coordinator of that one run, and then of its later stages. It takes no other,
  // refuses the workers that cannot play it, and dismisses the rest when the last is finished.
  Queue::Loaded play_only(const RunRow& row, const Config& config);
  struct OnlyRun {
    std::int64_t id = 0;
    Config config;
    // The latest, also after the end; null until loaded.
    std::shared_ptr<const Scheduler> scheduler;
    std::vector<std::shared_ptr<const Scheduler>> earlier_stages;
  };
  [[nodiscard]] const OnlyRun* only_run() const { return only_ ? &*only_ : nullptr; }
  // Whether there will never be anything more to play.
  [[nodiscard]] bool is_done() const;

  // Of a file that a run carries. It is empty after the last part.
  [[nodiscard]] std::string file_part(const std::string& digest, std::size_t part) const;

  // Call it often, and after each commit of reports.
  void tick(Instant now);

  // For any thread.

  [[nodiscard]] const CoordinatorOptions& options() const { return options_; }
  [[nodiscard]] RequestQueue& requests() { return requests_; }

  // For other threads, while the queue's answers requests. Each does its heavy work on the calling
  // thread. They throw InputError or Stopping.

  Submitted submit(const Submission& submission, StartOptions options);
  // These two return the run's status: afterwards, and as it was.
  RunStatus steer(std::string_view run, Steering steering);
  RunStatus remove(std::string_view run);
  bool may_steer(std::int64_t run);
  RunStatus status(std::string_view run);
  FleetStatus fleet();
  bool takes_submissions();

 private:
  [[nodiscard]] bool is_steerable(std::int64_t run) const;
  void require_queue() const;
  [[nodiscard]] std::vector<WorkerStatus> worker_status() const;
  void await_turn();
  template <class Result>
  Result await(const std::shared_future<Result>& result);
  Commits resolve(const std::set<Ref>& refs);
  void follow_stages(const std::shared_ptr<const Scheduler>& ended);

  CoordinatorOptions options_;
  Store store_;
  RequestQueue requests_;
  JobPool jobs_;
  Queue queue_;
  WorkerList workers_;
  RefQuestions ref_questions_;
  std::optional<OnlyRun> only_;
};

}  // namespace spar
