#pragma once

#include <optional>
#include <vector>

#include "coordinator/batch.h"
#include "coordinator/schedule/queue.h"
#include "coordinator/service/refusal.h"
#include "coordinator/service/roster.h"

namespace spar {

// What each message of a worker does to the queue. It has no sockets, threads or clock, so a
// simulation can drive the very code that serves. Any answer may throw Refusal.
class Dispatcher {
 public:
  // The queue must outlive this.
  explicit Dispatcher(Queue& queue) : queue_(&queue) {}

  [[nodiscard]] Queue& queue() const { return *queue_; }
  [[nodiscard]] const Roster& roster() const { return roster_; }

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

  void tick(Instant now);

 private:
  void refuse_if_barred(WorkerId worker);
  Roster::Member& member(const v1::Worker& worker, Instant now);

  Queue* queue_;
  Roster roster_;
  std::vector<Report> received_;
};

}  // namespace spar
