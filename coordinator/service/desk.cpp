#include "coordinator/service/desk.h"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "coordinator/service/messages.h"
#include "engine/input/input_error.h"

namespace spar {
namespace {

// Well within the deadline that workers give a call.
constexpr Duration kLongestWait = std::chrono::seconds(5);

grpc::Status invalid(const MalformedMessage& error) {
  return {grpc::StatusCode::INVALID_ARGUMENT, error.what()};
}

void vouch(VouchCall& call, Scheduler& scheduler) {
  const v1::VouchRequest& request = call.request();
  try {
    check_vouch(request);
    const auto refusal =
        request.run_key() == scheduler.key()
            ? scheduler.vouch(request.worker().name(), request.build(), request.stamp())
            : std::nullopt;
    call.answer(refusal ? grpc::Status(grpc::StatusCode::FAILED_PRECONDITION, *refusal)
                        : grpc::Status::OK);
  } catch (const MalformedMessage& error) {
    call.answer(invalid(error));
  }
}

}  // namespace

template <class AnyCall>
bool Desk::admit(AnyCall& call, const Scheduler& scheduler, Instant now) {
  const v1::Worker& worker = call.request().worker();
  if (const auto reason = reason_to_refuse(worker, *scheduler.config().game)) {
    spdlog::warn("refused worker {}: {}", quote(worker.name()), *reason);
    call.answer({grpc::StatusCode::FAILED_PRECONDITION, *reason});
    return false;
  }
  // Its worker may have left since.
  if (call.cancelled()) return false;
  roster_.hear(worker, now);
  return true;
}

void Desk::answer(Calls calls, Scheduler& scheduler, Instant now) {
  for (RenewCall& call : calls.renewals) {
    if (admit(call, scheduler, now)) renew(call, scheduler, now);
  }
  for (LeaseCall& call : calls.leases) {
    if (admit(call, scheduler, now)) waiting_.push_back({.call = std::move(call), .since = now});
  }
  std::vector<ReportCall> reports;
  for (ReportCall& call : calls.reports) {
    if (!admit(call, scheduler, now)) continue;
    if (!call.request().games().empty()) roster_.credit(call.request().worker().id());
    reports.push_back(std::move(call));
  }
  accept(reports, scheduler);
  for (VouchCall& call : calls.vouchers) {
    if (admit(call, scheduler, now)) vouch(call, scheduler);
  }
  for (ComplainCall& call : calls.complaints) {
    if (admit(call, scheduler, now)) hear_complaint(call, scheduler);
  }
  for (LeaveCall& call : calls.leaves) {
    scheduler.release_all(call.request().worker().id());
    roster_.remove(call.request().worker().id());
    call.answer();
  }
  scheduler.expire(now);
  roster_.expire(now);
  while (!waiting_.empty() && try_lease(waiting_.front(), scheduler, now)) waiting_.pop_front();
}

void Desk::renew(RenewCall& call, Scheduler& scheduler, Instant now) {
  try {
    for (const v1::BatchId& batch : call.request().batches()) {
      if (batch.run_key() != scheduler.key() ||
          !scheduler.renew(call.request().worker().id(), read_range(batch), now)) {
        *call.response().add_unwanted() = batch;
      }
    }
  } catch (const MalformedMessage& error) {
    call.answer(invalid(error));
    return;
  }
  call.response().set_dismissed(scheduler.run().finished());
  call.answer();
}

void Desk::accept(std::vector<ReportCall>& calls, Scheduler& scheduler) {
  std::vector<Report> reports;
  std::vector<ReportCall> accepted;
  for (ReportCall& call : calls) {
    try {
      Report report = read_report(call.request());
      if (call.request().batch().run_key() == scheduler.key()) reports.push_back(std::move(report));
      accepted.push_back(std::move(call));
    } catch (const MalformedMessage& error) {
      call.answer(invalid(error));
    }
  }
  scheduler.accept(reports);
  for (ReportCall& call : accepted) call.answer();
}

void Desk::hear_complaint(ComplainCall& call, Scheduler& scheduler) {
  const v1::ComplainRequest& request = call.request();
  if (request.run_key() == scheduler.key()) {
    roster_.give_up_on(request.worker().id());
    const bool others_may_play = roster_.has_hope() || scheduler.is_vouched_for(request.build());
    const bool is_its_own =
        request.scope() == v1::ComplainRequest::SCOPE_WORKER ||
        (request.scope() == v1::ComplainRequest::SCOPE_ENGINE && others_may_play);
    scheduler.note_problem(request.worker().name(), read_trouble(request.lines()), !is_its_own);
  }
  call.answer();
}

// False if the call must wait on, and so must those behind it.
bool Desk::try_lease(Waiting& waiting, Scheduler& scheduler, Instant now) {
  LeaseCall& call = waiting.call;
  if (call.cancelled()) return true;
  const v1::LeaseRequest& request = call.request();
  const std::int64_t most = std::min<std::int64_t>(request.games(), kLargestBatch);
  if (const auto range = scheduler.lease(request.worker().id(), most, roster_.cores(), now)) {
    *call.response().mutable_batch() = write_batch(scheduler, *range);
  } else if (scheduler.run().finished()) {
    call.response().set_dismissed(true);
  } else if (now - waiting.since < kLongestWait) {
    return false;
  }
  call.answer();
  return true;
}

}  // namespace spar
