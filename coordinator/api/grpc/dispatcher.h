#pragma once

#include <optional>
#include <vector>

#include "coordinator/coordinator.h"
#include "spar/v1/coordinator.pb.h"

namespace spar {

// What each message of a worker does to the queue. It has no sockets, threads or clock, so a
// simulation can drive the very code that serves. Any answer may throw RpcError.
class Dispatcher {
 public:
  // The coordinator must outlive this.
  explicit Dispatcher(Coordinator& coordinator)
      : coordinator_(&coordinator),
        queue_(&coordinator.queue()),
        workers_(&coordinator.workers()) {}

  // Notes that the worker is there. The answers do so themselves, but for offer.
  const WorkerInfo& admit(const v1::Worker& worker, Instant now);

  // For a worker that was admitted. Nothing if there is neither a batch nor a dismissal for now.
  std::optional<v1::LeaseResponse> offer(const v1::LeaseRequest& request, Instant now);

  v1::RenewResponse answer(const v1::RenewRequest& request, Instant now);
  v1::VouchResponse answer(const v1::VouchRequest& request, Instant now);
  v1::ComplainResponse answer(const v1::ComplainRequest& request, Instant now);
  v1::LeaveResponse answer(const v1::LeaveRequest& request, Instant now);
  v1::FetchResponse answer(const v1::FetchRequest& request, Instant now);

  // A report may be acknowledged once the next commit has returned.
  void receive(const v1::ReportRequest& request, Instant now);
  void commit(Instant now);

  // A batch for the coordinator itself to play, and its report, which also awaits a commit.
  std::optional<v1::Batch> batch_for_arbiter(Instant now);
  void receive_from_arbiter(const v1::ReportRequest& request);

 private:
  void refuse_if_barred(WorkerId worker);
  WorkerList::Member& member(const v1::Worker& worker, Instant now);
  WorkerInfo check_newcomer(const v1::Worker& worker);
  void exchange_refs(const v1::RenewRequest& request, v1::RenewResponse& response);

  Coordinator* coordinator_;
  Queue* queue_;
  WorkerList* workers_;
  std::vector<Report> received_;
};

}  // namespace spar
