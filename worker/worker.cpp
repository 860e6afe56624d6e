#include "worker/worker.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <deque>
#include <exception>
#include <mutex>
#include <random>
#include <set>
#include <thread>
#include <vector>

#include <fmt/core.h>

#include "engine/input/words.h"
#include "engine/registry.h"
#include "engine/self_play.h"
#include "worker/client.h"
#include "worker/external/engine_pool.h"
#include "worker/play_batch.h"
#include "worker/sleep.h"

namespace spar {
namespace {

constexpr std::chrono::seconds kRenewEvery(1);

v1::Worker describe_self(const WorkerOptions& options) {
  std::array<char, 65> host{};
  gethostname(host.data(), host.size() - 1);
  std::random_device entropy;
  v1::Worker self;
  self.set_id(std::uniform_int_distribution<std::uint64_t>()(entropy));
  self.set_name(fmt::format("{}:{}", is_plain_text(host.data()) ? host.data() : "host", getpid()));
  self.set_cores(options.cores);
  self.set_protocol_version(v1::PROTOCOL_VERSION_CURRENT);
  for (const GameInfo& game : all_games()) {
    if (!options.only_game.empty() && game.name != options.only_game) continue;
    (*self.mutable_engine_signatures())[std::string(game.name)] = engine_signature(game);
  }
  return self;
}

// The batch that one core holds, shared with the thread that renews leases.
class Core {
 public:
  void hold(std::optional<v1::BatchId> batch) {
    const std::scoped_lock lock(mutex_);
    batch_ = std::move(batch);
    abandoned_ = false;
  }

  [[nodiscard]] std::optional<v1::BatchId> held() const {
    const std::scoped_lock lock(mutex_);
    return batch_;
  }

  // Does nothing if the core has moved on to another batch.
  void abandon(const v1::BatchId& batch) {
    const std::scoped_lock lock(mutex_);
    if (batch_ && batch_->run_key() == batch.run_key() &&
        batch_->first_game() == batch.first_game()) {
      abandoned_ = true;
    }
  }

  [[nodiscard]] const std::atomic<bool>& abandoned() const { return abandoned_; }

 private:
  mutable std::mutex mutex_;
  std::optional<v1::BatchId> batch_;
  std::atomic<bool> abandoned_ = false;
};

class Worker {
 public:
  explicit Worker(const WorkerOptions& options)
      : client_(options.address, options.token, describe_self(options)),
        cores_(options.cores),
        catalogue_(options.engines, options.cache) {}

  std::int64_t run(const std::stop_token& outside) {
    const std::stop_callback forward(outside, [this] { stop_.request_stop(); });
    const std::stop_callback mirror(stop_.get_token(), [this] { stopping_ = true; });
    std::vector<std::jthread> threads;
    guarded([&] {
      for (Core& core : cores_) threads.emplace_back([&] { guarded([&] { play_on(core); }); });
      renew_leases();
    });
    threads.clear();
    guarded([&] { client_.leave(); });
    if (failure_) std::rethrow_exception(failure_);
    return games_;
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

  void play_on(Core& core) {
    const std::stop_token stop = stop_.get_token();
    EnginePool engines(catalogue_, core.abandoned());
    int size = 2;
    while (const auto lease = client_.lease(size, stop)) {
      if (lease->dismissed()) return;
      if (!lease->has_batch()) continue;
      const v1::Batch& batch = lease->batch();
      core.hold(batch.id());
      const std::stop_callback cut_short(stop, [&] { core.abandon(batch.id()); });

      const bool is_spare = lends_itself(core, batch);
      v1::ReportRequest report;
      *report.mutable_batch() = batch.id();
      if (!is_spare && prepare(batch)) {
        const Instant start = steady_now();
        report = complaining(
            batch, "", [&] { return play_batch(batch, engines, steady_now, core.abandoned()); });
        size = next_batch_size(report.games_size(), steady_now() - start,
                               std::ranges::any_of(batch.players(), &v1::Player::has_external));
      }
      games_ += report.games_size();
      client_.report(std::move(report), stop);
      core.hold(std::nullopt);
      while (is_spare && sleep_for(std::chrono::hours(1), stop)) {
      }
    }
  }

  // Engines of several threads think in turn, so a game takes as many cores as its widest player.
  // Then only some cores lead a game, and the others stand by for the rest of the run.
  bool lends_itself(const Core& core, const v1::Batch& batch) {
    const std::size_t width = std::max(batch.threads(), 1U);
    complaining(batch, "", [&] {
      if (width <= cores_.size()) return;
      throw Problem(Problem::Scope::kWorker,
                    fmt::format("a game needs {} cores, and it has {}", width, cores_.size()));
    });
    return std::none_of(cores_.begin(), cores_.begin() + (cores_.size() / width),
                        [&](const Core& leader) { return &leader == &core; });
  }

  // Builds the batch's engines, and has the coordinator agree to them. False if the worker is
  // stopping; a build goes on when just its batch is no longer wanted.
  bool prepare(const v1::Batch& batch) {
    for (const v1::Player& player : batch.players()) {
      if (!player.has_external()) continue;
      v1::VouchRequest request;
      request.set_run_key(batch.id().run_key());
      request.set_build(build_name(player.external()));
      try {
        request.set_stamp(complaining(batch, request.build(), [&] {
          return catalogue_.prepare(request.run_key(), player.external(), stopping_).stamp;
        }));
      } catch (const Abandoned&) {
        return false;
      }
      const std::scoped_lock lock(vouching_);
      const std::pair key(request.run_key(), request.build());
      if (request.stamp().empty() || vouched_.contains(key)) continue;
      client_.vouch(request, stop_.get_token());
      vouched_.insert(key);
    }
    return true;
  }

  // Tells the coordinator of any Problem on its way out.
  template <class Work>
  std::invoke_result_t<Work> complaining(const v1::Batch& batch, const std::string& build,
                                         const Work& work) {
    try {
      return work();
    } catch (const Problem& problem) {
      v1::ComplainRequest request;
      request.set_run_key(batch.id().run_key());
      request.set_scope(static_cast<v1::ComplainRequest::Scope>(problem.scope()));
      request.set_build(build);
      request.add_lines(problem.what());
      for (const std::string& line : problem.evidence()) request.add_lines(printable(line));
      std::call_once(complained_, [&] { client_.complain(request); });
      throw;
    }
  }

  void renew_leases() {
    while (sleep_for(kRenewEvery, stop_.get_token())) {
      v1::RenewRequest request;
      for (const Core& core : cores_) {
        if (const auto batch = core.held()) *request.add_batches() = *batch;
      }
      const auto response = client_.renew(std::move(request), stop_.get_token());
      if (!response) continue;
      if (response->dismissed()) return;
      for (const v1::BatchId& batch : response->unwanted()) {
        for (Core& core : cores_) core.abandon(batch);
      }
    }
  }

  Client client_;
  std::deque<Core> cores_;
  Catalogue catalogue_;
  std::mutex vouching_;
  std::set<std::pair<std::uint64_t, std::string>> vouched_;  // Runs and builds.
  std::once_flag complained_;
  std::stop_source stop_;
  std::atomic<bool> stopping_ = false;  // The same, in the form that engines watch.
  std::atomic<std::int64_t> games_ = 0;
  std::once_flag failed_;
  std::exception_ptr failure_;
};

}  // namespace

std::int64_t run_worker(const WorkerOptions& options, const std::stop_token& stop) {
  return Worker(options).run(stop);
}

}  // namespace spar
