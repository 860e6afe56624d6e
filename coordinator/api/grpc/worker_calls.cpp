#include "coordinator/api/grpc/worker_calls.h"

namespace spar {

void WorkerCalls::take(WorkerCall call, Instant now) {
  const auto take_one = [&]<class Kind>(Kind& typed) {
    if (typed.cancelled()) return;  // Its worker may have left since.
    if constexpr (requires { typed.request().run_key(); }) {
      if (coordinator_->queue().is_loading(typed.request().run_key())) {
        deferred_.emplace_back(std::move(typed));
        return;
      }
    }
    try {
      if constexpr (std::is_same_v<Kind, LeaseCall>) {
        dispatcher_->admit(typed.request().worker(), now);
        waiting_.push_back({.call = std::move(typed), .since = now});
      } else if constexpr (std::is_same_v<Kind, ReportCall>) {
        reports_.push_back(std::move(typed));
      } else {
        typed.answer(dispatcher_->answer(typed.request(), now));
      }
    } catch (const RpcError& error) {
      typed.refuse(error);
    }
  };
  std::visit(take_one, call);
}

// A commit of everything would send its workers off together, to come back together: the
// coordinator would be idle and swamped by turns.
void WorkerCalls::commit_reports(Instant now) {
  constexpr int kGamesInCommit = 1000;
  for (WorkerCall& call : std::exchange(deferred_, {})) take(std::move(call), now);
  std::vector<ReportCall> received;
  for (int games = 0; games < kGamesInCommit && !reports_.empty(); reports_.pop_front()) {
    ReportCall& call = reports_.front();
    if (call.cancelled()) continue;
    if (coordinator_->queue().is_loading(call.request().batch().run_key())) {
      deferred_.emplace_back(std::move(call));
      continue;
    }
    try {
      dispatcher_->receive(call.request(), now);
      games += call.request().games_size();
      received.push_back(std::move(call));
    } catch (const RpcError& error) {
      call.refuse(error);
    }
  }
  dispatcher_->commit(now);
  for (ReportCall& call : received) call.answer();
}

bool WorkerCalls::answer_lease(LeaseCall& call, bool is_due, Instant now) {
  if (call.cancelled()) return true;
  try {
    auto response = dispatcher_->offer(call.request(), now);
    if (!response && !is_due) return false;
    call.answer(std::move(response).value_or(v1::LeaseResponse()));
  } catch (const RpcError& error) {
    call.refuse(error);
  }
  return true;
}

void WorkerCalls::answer_leases(Instant now) {
  // Well within the deadline that workers give a call.
  constexpr Duration kLongestPoll = std::chrono::seconds(5);
  for (auto next = waiting_.begin(); next != waiting_.end();) {
    const bool is_due = now - next->since >= kLongestPoll;
    if (!is_due && !coordinator_->queue().has_offer() && !coordinator_->is_done()) return;
    next = answer_lease(next->call, is_due, now) ? waiting_.erase(next) : std::next(next);
  }
}

}  // namespace spar
