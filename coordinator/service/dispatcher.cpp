#include "coordinator/service/dispatcher.h"

#include <algorithm>
#include <utility>

#include "coordinator/service/messages.h"

namespace spar {

void Dispatcher::refuse_if_barred(WorkerId worker) {
  if (const Ban* ban = queue_->ban_of(worker)) {
    roster_.remove(worker);
    throw Refusal(grpc::StatusCode::PERMISSION_DENIED, "it is barred: " + ban->reason);
  }
}

Roster::Member& Dispatcher::member(const v1::Worker& worker, Instant now) {
  refuse_if_barred(worker.id());
  return roster_.hear(worker, queue_->only_game(), now);
}

const WorkerInfo& Dispatcher::admit(const v1::Worker& worker, Instant now) {
  return member(worker, now).info;
}

std::optional<v1::LeaseResponse> Dispatcher::offer(const v1::LeaseRequest& request, Instant now) {
  refuse_if_barred(request.worker().id());
  v1::LeaseResponse response;
  if (queue_->is_done()) {
    response.set_dismissed(true);
    return response;
  }
  const auto known = roster_.members().find(request.worker().id());
  if (known == roster_.members().end()) return std::nullopt;
  const WorkerInfo& worker = known->second.info;
  auto work = queue_->lease(worker, request.most_games() > 0 ? request.most_games() : kLargestBatch,
                            roster_.cores(), now);
  if (!work) return std::nullopt;
  Scheduler& scheduler = *work->scheduler;
  *response.mutable_batch() =
      write_batch(scheduler, std::move(work->assignment), scheduler.clock_scale(worker));
  response.mutable_batch()->set_target_ns(
      batch_time(scheduler.config().has_external(), roster_.cores()).count());
  response.set_lasting(queue_->is_lasting());
  return response;
}

v1::RenewResponse Dispatcher::answer(const v1::RenewRequest& request, Instant now) {
  const WorkerId worker = admit(request.worker(), now).id;
  v1::RenewResponse response;
  for (const v1::RenewRequest::Held& held : request.batches()) {
    const Range range = read_range(held.batch());
    Scheduler* scheduler = queue_->find(held.batch().run_key());
    if (scheduler == nullptr || !scheduler->renew(worker, range, read_time(held.still_ns()), now))
      *response.add_unwanted() = held.batch();
  }
  response.set_dismissed(queue_->is_done());
  // A large fleet renews less often, and still three times in the life of a lease.
  const Duration pause =
      std::clamp<Duration>(std::chrono::milliseconds(2 * std::ssize(roster_.members())),
                           std::chrono::seconds(1), std::chrono::seconds(3));
  response.set_interval_ns(pause.count());
  return response;
}

v1::VouchResponse Dispatcher::answer(const v1::VouchRequest& request, Instant now) {
  const WorkerInfo& worker = admit(request.worker(), now);
  check_vouch(request);
  v1::VouchResponse response;
  if (Scheduler* scheduler = queue_->find(request.run_key()))
    response.set_refusal(scheduler->vouch(worker, request.build(), request.stamp()).value_or(""));
  return response;
}

v1::ComplainResponse Dispatcher::answer(const v1::ComplainRequest& request, Instant now) {
  const WorkerInfo& worker = admit(request.worker(), now);
  Scheduler* scheduler = queue_->find(request.run_key());
  if (scheduler == nullptr) return {};
  const bool others_may_play =
      scheduler->health().is_playable(worker.id) || scheduler->is_vouched_for(request.build()) ||
      std::ranges::any_of(roster_.members(), [&](const auto& other) {
        return other.first != worker.id && scheduler->can_play(other.second.info);
      });
  const bool is_everyones = request.scope() == v1::ComplainRequest::SCOPE_RUN;
  const bool is_its_own = !is_everyones && request.scope() != v1::ComplainRequest::SCOPE_ENGINE;
  scheduler->note_problem(worker, read_trouble(request.lines()), is_its_own,
                          others_may_play && !is_everyones);
  return {};
}

v1::LeaveResponse Dispatcher::answer(const v1::LeaveRequest& request, Instant /*now*/) {
  queue_->release_all(request.worker().id());
  roster_.remove(request.worker().id());
  return {};
}

v1::FetchResponse Dispatcher::answer(const v1::FetchRequest& request, Instant now) {
  admit(request.worker(), now);
  v1::FetchResponse response;
  response.set_data(queue_->store().file_part(request.digest(), request.part()));
  return response;
}

void Dispatcher::receive(const v1::ReportRequest& request, Instant now) {
  Roster::Member& sender = member(request.worker(), now);
  received_.push_back(read_report(request));
  received_.back().worker_name = sender.info.name;
  sender.games += request.games_size();
  sender.faults += std::ranges::count_if(
      received_.back().games, [](const PlayedGame& game) { return is_fault(game.ending); });
}

void Dispatcher::commit(Instant now) {
  std::vector<Report> reports = std::exchange(received_, {});
  queue_->accept(reports, now);
}

std::optional<v1::Batch> Dispatcher::batch_for_arbiter(Instant now) {
  auto work = queue_->lease_to_arbiter(now);
  if (!work) return std::nullopt;
  return write_batch(*work->scheduler, std::move(work->assignment), 1);
}

void Dispatcher::receive_from_arbiter(const v1::ReportRequest& request) {
  received_.push_back(read_report(request));
  received_.back().worker = kArbiter;
}

void Dispatcher::tick(Instant now) {
  roster_.expire(now);
  roster_.measure_rates(now);
  queue_->tick(roster_.cores(), now);
}

}  // namespace spar
