#include "worker/worker.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include <spdlog/spdlog.h>

#include "engine/input/words.h"
#include "engine/registry.h"
#include "engine/self_play.h"
#include "proto/protocol_version.h"
#include "worker/abandoned.h"
#include "worker/address.h"
#include "worker/client.h"
#include "worker/core.h"
#include "worker/core_pool.h"
#include "worker/external/engine_pool.h"
#include "worker/play_batch.h"
#include "worker/preparer.h"
#include "worker/sleep.h"
#include "worker/speed.h"

namespace spar {
namespace {

v1::Worker describe_self(const WorkerOptions& options) {
  v1::Worker self;
  self.set_id(options.id);
  self.set_name(fmt::format("{}:{}", host_name(), getpid()));
  self.set_cores(options.cores);
  self.set_protocol_version(kProtocolVersion);
  for (const GameInfo& game : all_games()) {
    if (!options.only_game.empty() && game.name != options.only_game) continue;
    (*self.mutable_engine_signatures())[std::string(game.name)] = engine_signature(game);
  }
  if (options.measures_speed) self.set_nodes_per_second(measure_speed(options.cores));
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
        client_(options.coordinator, describe_self(options)),
        cores_(options.cores),
        pool_(options.cores),
        preparer_(client_, options.engines, options.cache, stop_.get_token()) {}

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
    Core& core = cores_[index];
    EnginePool engines(preparer_.catalogue(), core.abandoned());
    while (auto lease = pool_.stand_by(index, stop) ? client_.lease(stop) : std::nullopt) {
      if (lease->dismissed()) {
        end_ = WorkerOutcome::End::kDismissed;
        return;
      }
      if (!lease->has_batch()) {
        engines.clear();
        continue;
      }
      const v1::BatchId id = lease->batch().id();
      core.hold(id, steady_now());
      const std::stop_callback cut_short(stop, [&] { core.abandon(id); });
      ++playing_;
      v1::ReportRequest report = play_or_complain(index, *lease, engines);
      played_ = steady_now();
      --playing_;
      *report.mutable_batch() = id;
      games_ += report.games_size();
      if (on_games_) on_games_(report.games_size());
      client_.report(std::move(report), stop);
      core.hold(std::nullopt, {});
    }
  }

  // A report without games hands the batch back.
  v1::ReportRequest play_or_complain(int index, v1::LeaseResponse& lease, EnginePool& engines) {
    v1::Batch& batch = *lease.mutable_batch();
    const int threads = static_cast<int>(std::clamp(batch.threads(), 1U, 1U << 20));
    std::string build;  // While one is being prepared.
    try {
      if (threads > std::ssize(cores_)) {
        throw Problem(Problem::Scope::kWorker,
                      fmt::format("a game needs {} cores, and it has {}", threads, cores_.size()));
      }
      if (!pool_.may_lead(index, threads)) {
        engines.clear();
        return {};
      }
      for (v1::Player& player : *batch.mutable_players()) {
        if (!player.has_external()) continue;
        build = build_name(player.external());
        preparer_.prepare(batch.id().run_key(), *player.mutable_external());
      }
      build.clear();
      return play(batch, threads, cores_[index], engines);
    } catch (const Abandoned&) {
      return {};
    } catch (const Problem& problem) {
      client_.complain(complaint(problem, batch.id().run_key(), build), stop_.get_token());
      if (!lease.lasting()) throw;
      spdlog::warn("leaving a run to other workers: {}", problem.what());
      return {};
    }
  }

  v1::ReportRequest play(const v1::Batch& batch, int threads, Core& core, EnginePool& engines) {
    if (!pool_.take(threads, stop_.get_token())) return {};
    const std::unique_ptr<CorePool, std::function<void(CorePool*)>> taken(
        &pool_, [&](CorePool* pool) { pool->give_back(threads); });
    return play_batch(batch, engines, steady_now, core.abandoned(), core.plies());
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
      const auto response = client_.renew(std::move(request), stop);
      pause = std::max(kShortestPause, Duration(response ? response->interval_ns() : 0));
      if (!response) continue;
      if (response->dismissed()) {
        end_ = WorkerOutcome::End::kDismissed;
        return;
      }
      for (const v1::BatchId& batch : response->unwanted()) {
        for (Core& core : cores_) core.abandon(batch);
      }
    }
  }

  static constexpr Duration kShortestPause = std::chrono::seconds(1);

  std::optional<Duration> most_idle_;
  std::function<void(std::int64_t)> on_games_;
  std::stop_source stop_;
  Client client_;
  std::deque<Core> cores_;
  CorePool pool_;
  Preparer preparer_;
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
