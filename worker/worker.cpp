#include "worker/worker.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <deque>
#include <exception>
#include <mutex>
#include <random>
#include <thread>
#include <vector>

#include <fmt/core.h>

#include "engine/input/words.h"
#include "engine/registry.h"
#include "engine/self_play.h"
#include "worker/client.h"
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
      : client_(options.address, options.token, describe_self(options)), cores_(options.cores) {}

  std::int64_t run(const std::stop_token& outside) {
    const std::stop_callback forward(outside, [this] { stop_.request_stop(); });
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
    int size = 2;
    while (const auto lease = client_.lease(size, stop)) {
      if (lease->dismissed()) return;
      if (!lease->has_batch()) continue;
      const v1::Batch& batch = lease->batch();
      core.hold(batch.id());
      const std::stop_callback cut_short(stop, [&] { core.abandon(batch.id()); });

      const Instant start = steady_now();
      v1::ReportRequest report = play_batch(batch, steady_now, core.abandoned());
      size = next_batch_size(report.games_size(), steady_now() - start);
      games_ += report.games_size();
      client_.report(std::move(report), stop);
      core.hold(std::nullopt);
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
  std::stop_source stop_;
  std::atomic<std::int64_t> games_ = 0;
  std::once_flag failed_;
  std::exception_ptr failure_;
};

}  // namespace

std::int64_t run_worker(const WorkerOptions& options, const std::stop_token& stop) {
  return Worker(options).run(stop);
}

}  // namespace spar
