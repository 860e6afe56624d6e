#include "worker/worker.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include <spdlog/spdlog.h>

#include "engine/base/words.h"
#include "engine/games/registry.h"
#include "engine/search/self_play.h"
#include "proto/protocol_version.h"
#include "worker/bench_speeds.h"
#include "worker/builds/bench.h"
#include "worker/builds/processor.h"
#include "worker/client/address.h"
#include "worker/client/client.h"
#include "worker/client/sleep.h"
#include "worker/core.h"
#include "worker/core_pool.h"
#include "worker/errors/abandoned.h"
#include "worker/players/external/engine_pool.h"
#include "worker/preparer.h"
#include "worker/process/affinity.h"
#include "worker/ref_resolver.h"
#include "worker/speed.h"
#include "worker/tasks/play_batch.h"

namespace spar {
namespace {

v1::Worker describe_self(const WorkerOptions& options, Speedometer& speed) {
  v1::Worker self;
  self.set_id(options.id);
  self.set_name(fmt::format("{}:{}", host_name(), getpid()));
  self.set_cores(options.cores);
  self.set_protocol_version(kProtocolVersion);
  for (const GameInfo& game : all_games()) {
    if (!options.only_game.empty() && game.name != options.only_game) continue;
    (*self.mutable_engine_signatures())[std::string(game.name)] = engine_signature(game);
    if (game.rules_revision > 1)
      (*self.mutable_rules_revisions())[std::string(game.name)] = game.rules_revision;
  }
  if (options.measures_speed) speed.start(options.cores);
  self.set_nodes_per_second(speed.nodes_per_second());
  self.set_processor(processor_id());
  return self;
}

v1::ComplainRequest complaint(const Problem& problem, std::uint64_t run_key,
                              const std::string& build) {
  constexpr std::array kScopes = {v1::ComplainRequest::SCOPE_RUN, v1::ComplainRequest::SCOPE_WORKER,
                                  v1::ComplainRequest::SCOPE_ENGINE};
  v1::ComplainRequest request;
  request.set_run_key(run_key);
  request.set_scope(kScopes.at(static_cast<std::size_t>(problem.scope())));
  request.set_build(build);
  request.add_lines(problem.what());
  for (const std::string& line : problem.evidence()) request.add_lines(printable(line));
  return request;
}

class Worker {
 public:
  explicit Worker(const WorkerOptions& options)
      : most_idle_(options.most_idle),
        on_games_(options.on_games),
        cpus_(options.cpus),
        tablebases_(options.tablebases),
        client_(options.coordinator, describe_self(options, speed_)),
        cores_(options.cores),
        pool_(options.cores),
        preparer_(client_, options.engines, options.cache, stop_.get_token()),
        bench_speeds_(options.cores),
        refs_(options.engines, preparer_.stopping()) {}

  WorkerOutcome run(const std::stop_token& outside) {
    const std::stop_callback forward(outside, [this] { stop_.request_stop(); });
    std::vector<std::jthread> threads;
    guarded([&] {
      for (int core = 0; core < std::ssize(cores_); ++core)
        threads.emplace_back([this, core] { guarded([&] { play_on(core); }); });
      renew_leases();
    });
    threads.clear();
    guarded([&] { client_.leave(); });
    if (failure_) std::rethrow_exception(failure_);
    return {.end = end_, .games = games_};
  }

 private:
  // When any thread ends, all do. The first failure is kept for run().
  template <class Work>
  void guarded(const Work& work) {
    try {
      work();
    } catch (...) {
      std::call_once(failed_, [&] { failure_ = std::current_exception(); });
    }
    stop_.request_stop();
  }

  void play_on(int index) {
    const std::stop_token stop = stop_.get_token();
    EnginePool engines(preparer_.catalogue(), cores_[index].abandoned());
    while (pool_.stand_by(index, stop)) {
      auto lease = client_.lease(bench_speeds_.lease_request(steady_now()), stop);
      if (!lease) return;
      if (lease->dismissed()) {
        end_ = WorkerOutcome::End::kDismissed;
        return;
      }
      if (!lease->has_batch()) {
        engines.clear();
        continue;
      }
      ++playing_;
      work_on(index, *lease, engines);
      played_ = steady_now();
      --playing_;
    }
  }

  // What one core has got ready for its batch.
  struct Preparation {
    std::string build;  // While that is being prepared.
    std::vector<ReadyEngine> engines;
    std::shared_ptr<const Prepared> yardstick;
  };

  // A report without games hands the batch back.
  void work_on(int index, v1::LeaseResponse& lease, EnginePool& engines) {
    Core& core = cores_[index];
    v1::Batch& batch = *lease.mutable_batch();
    core.hold(batch.id(), steady_now());
    const std::stop_callback cut_short(stop_.get_token(), [&] { core.abandon(batch.id()); });
    Preparation ready;
    v1::ReportRequest report;
    complain_if_failing(lease, ready.build, [&] {
      const int threads = static_cast<int>(std::clamp(batch.threads(), 1U, 1U << 20));
      if (!may_lead(index, threads, engines)) return;
      check_tablebases(batch);
      prepare(batch, ready);
      if (!batch.wants_speed())
        on_cores(index, threads, engines, [&] { report = play(batch, core, engines); });
    });
    *report.mutable_batch() = batch.id();
    games_ += report.games_size();
    if (on_games_) on_games_(report.games_size());
    client_.report(std::move(report), stop_.get_token());
    core.hold(std::nullopt, {});

    if (ready.yardstick && bench_speeds_.is_due(batch.id().run_key(), steady_now())) {
      complain_if_failing(lease, "", [&] {
        on_cores(index, 1, engines, [&] { measure(batch.id().run_key(), *ready.yardstick); });
      });
    }
  }

  template <class Work>
  void complain_if_failing(const v1::LeaseResponse& lease, const std::string& build,
                           const Work& work) {
    try {
      work();
    } catch (const Abandoned&) {  // NOLINT(bugprone-empty-catch): nobody wants it any more.
    } catch (const Problem& problem) {
      client_.complain(complaint(problem, lease.batch().id().run_key(), build), stop_.get_token());
      if (!lease.lasting()) throw;
      spdlog::warn("leaving a run to other workers: {}", problem.what());
    }
  }

  bool may_lead(int index, int threads, EnginePool& engines) {
    if (threads > std::ssize(cores_)) {
      throw Problem(Problem::Scope::kWorker,
                    fmt::format("a game needs {} cores, and it has {}", threads, cores_.size()));
    }
    const bool may = pool_.may_lead(index, threads);
    if (!may) engines.clear();
    return may;
  }

  void check_tablebases(const v1::Batch& batch) const {
    if (std::cmp_less_equal(batch.tablebases(), tablebases_ != nullptr ? tablebases_->men() : 0))
      return;
    throw Problem(Problem::Scope::kWorker,
                  fmt::format("it needs Syzygy tables of {} men, in the folder of its --syzygy",
                              batch.tablebases()));
  }

  void prepare(v1::Batch& batch, Preparation& ready) {
    const auto add = [&](v1::External& engine) {
      ready.build = build_name(engine);
      return ready.engines.emplace_back(preparer_.prepare(batch.id().run_key(), engine)).prepared;
    };
    for (v1::Player& player : *batch.mutable_players()) {
      if (player.has_external()) add(*player.mutable_external());
    }
    if (batch.has_yardstick()) ready.yardstick = add(*batch.mutable_yardstick());
    ready.build.clear();
  }

  template <class Work>
  void on_cores(int index, int threads, EnginePool& engines, const Work& work) {
    const std::vector<int> cores = pool_.take(index, threads, stop_.get_token());
    if (cores.empty()) return;
    const std::unique_ptr<CorePool, std::function<void(CorePool*)>> taken(
        &pool_, [&](CorePool* pool) { pool->give_back(cores); });
    std::optional<PinnedThread> pinned;
    if (!cpus_.empty()) {
      std::vector<int> cpus = cores;
      for (int& cpu : cpus) cpu = cpus_[cpu];
      pinned.emplace(cpus);
      engines.pin_to(cpus);
    }
    work();
  }

  v1::ReportRequest play(const v1::Batch& batch, Core& core, EnginePool& engines) {
    v1::ReportRequest report =
        play_batch(batch, engines, tablebases_, {}, core.abandoned(), core.plies());
    if (is_timed(batch)) {
      speed_.sample_if_due(steady_now());
      report.set_nodes_per_second(speed_.nodes_per_second());
    }
    return report;
  }

  void measure(std::uint64_t run_key, const Prepared& yardstick) {
    const Instant start = steady_now();
    try {
      const Bench bench =
          run_bench(yardstick.program, yardstick.listed->bench, preparer_.stopping());
      bench_speeds_.add(run_key, bench.nodes_per_second, steady_now() - start, steady_now());
    } catch (const DetailedError& error) {
      throw Problem(Problem::Scope::kWorker,
                    fmt::format("cannot measure its speed: {}", error.what()), error.evidence());
    }
  }

  void renew_leases() {
    const std::stop_token stop = stop_.get_token();
    for (Duration pause = kShortestPause; sleep_for(pause, stop);) {
      if (most_idle_ && playing_ == 0 && steady_now() - played_.load() >= *most_idle_) {
        end_ = WorkerOutcome::End::kIdle;
        return;
      }
      v1::RenewRequest request;
      for (Core& core : cores_) {
        if (auto held = core.held(steady_now())) *request.add_batches() = std::move(*held);
      }
      *request.mutable_building() = preparer_.catalogue().under_way();
      refs_.fill_in(request);
      const auto response = client_.renew(std::move(request), stop);
      pause = std::max(kShortestPause, Duration(response ? response->interval_ns() : 0));
      if (!response) continue;
      if (response->dismissed()) {
        end_ = WorkerOutcome::End::kDismissed;
        return;
      }
      refs_.take_questions(*response);
      for (const v1::BatchId& batch : response->unwanted()) {
        for (Core& core : cores_) core.abandon(batch);
      }
    }
  }

  static constexpr Duration kShortestPause = std::chrono::seconds(1);

  std::optional<Duration> most_idle_;
  std::function<void(std::int64_t)> on_games_;
  std::vector<int> cpus_;
  const Tablebases* tablebases_;
  std::stop_source stop_;
  Speedometer speed_;
  Client client_;
  std::deque<Core> cores_;
  CorePool pool_;
  Preparer preparer_;
  BenchSpeeds bench_speeds_;
  RefResolver refs_;
  std::atomic<int> playing_ = 0;  // Cores.
  std::atomic<Instant> played_ = steady_now();
  std::atomic<std::int64_t> games_ = 0;
  std::atomic<WorkerOutcome::End> end_ = WorkerOutcome::End::kStopped;
  std::once_flag failed_;
  std::exception_ptr failure_;
};

}  // namespace

WorkerOutcome run_worker(const WorkerOptions& options, const std::stop_token& stop) {
  return Worker(options).run(stop);
}

}  // namespace spar
