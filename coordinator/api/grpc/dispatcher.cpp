#include "coordinator/api/grpc/dispatcher.h"

#include <spdlog/spdlog.h>

#include "coordinator/api/grpc/messages.h"
#include "coordinator/api/grpc/rpc_error.h"

namespace spar {

void Dispatcher::refuse_if_barred(WorkerId worker) {
  const auto* only = coordinator_->only_run();
  if (const Ban* ban = queue_->ban_of(worker, only != nullptr ? only->id : 0)) {
    workers_->remove(worker);
    throw RpcError(grpc::StatusCode::PERMISSION_DENIED, "it is barred: " + ban->reason);
  }
}

WorkerInfo Dispatcher::check_newcomer(const v1::Worker& worker) {
  try {
    WorkerInfo info = read_worker(worker);
    const auto* only = coordinator_->only_run();
    if (const auto why = only != nullptr ? info.mismatch_with(only->config) : std::nullopt)
      throw RpcError(grpc::StatusCode::FAILED_PRECONDITION, *why);
    return info;
  } catch (const RpcError& error) {
    spdlog::warn("refused worker {}: {}", quote(worker.name()), error.what());
    // Whoever waits for a run must learn that its workers come and are sent away.
    const WorkerInfo refused{.id = worker.id(), .name = printable(worker.name().substr(0, 100))};
    for (const auto& [id, run] : queue_->schedulers())
      run->note_problem(refused, {error.what()}, true, true);
    throw;
  }
}

WorkerList::Member& Dispatcher::member(const v1::Worker& worker, Instant now) {
  refuse_if_barred(worker.id());
  WorkerList::Member* member = workers_->find(worker.id());
  if (member == nullptr) member = &workers_->add(check_newcomer(worker));
  member->heard = now;
  return *member;
}

const WorkerInfo& Dispatcher::admit(const v1::Worker& worker, Instant now) {
  return member(worker, now).info;
}

std::optional<v1::LeaseResponse> Dispatcher::offer(const v1::LeaseRequest& request, Instant now) {
  refuse_if_barred(request.worker().id());
  v1::LeaseResponse response;
  if (coordinator_->is_done()) {
    response.set_dismissed(true);
    return response;
  }
  const WorkerList::Member* known = workers_->find(request.worker().id());
  if (known == nullptr) return std::nullopt;
  const WorkerInfo& worker = known->info;
  auto work = queue_->lease(worker, request.most_games() > 0 ? request.most_games() : kLargestBatch,
                            workers_->cores(), now);
  if (!work) return std::nullopt;
  Scheduler& scheduler = *work->scheduler;
  const auto& speeds = request.bench_speeds();
  const auto bench = speeds.find(scheduler.row().key);
  const Player* yardstick = work->assignment.analysis ? nullptr : scheduler.config().yardstick();
  const bool wants_speed = yardstick != nullptr && bench == speeds.end();
  const std::int64_t speed = bench == speeds.end() ? 0 : read_speed(bench->second);
  if (yardstick != nullptr && !wants_speed && speed == 0 && scheduler.config().is_speed_of_bench) {
    scheduler.note_problem(worker, {yardstick->source + " has no bench for scale_clocks.nps"},
                           false, false);
    return std::nullopt;
  }
  const bool is_scaled = !wants_speed && !work->assignment.analysis;
  *response.mutable_batch() = write_batch(scheduler, std::move(work->assignment),
                                          is_scaled ? scheduler.clock_scale(worker, speed) : 1);
  response.mutable_batch()->set_wants_speed(wants_speed);
  response.mutable_batch()->set_target_ns(
      batch_time(scheduler.config().has_external(), workers_->cores()).count());
  response.set_lasting(coordinator_->only_run() == nullptr);
  return response;
}

void Dispatcher::exchange_refs(const v1::RenewRequest& request, v1::RenewResponse& response) {
  constexpr std::size_t kLongestError = 1000;
  RefQuestions& questions = coordinator_->ref_questions();
  const WorkerId worker = request.worker().id();
  for (const v1::RenewRequest::RefAnswer& given : request.answers())
    questions.answer(worker, given.id(), given.commit(), given.error().substr(0, kLongestError));
  for (const auto& [id, ref] :
       questions.take_for(worker, {request.repositories().begin(), request.repositories().end()})) {
    v1::RenewResponse::RefQuestion& question = *response.add_questions();
    question.set_id(id);
    question.set_engine(ref.engine);
    question.set_ref(ref.name);
  }
}

v1::RenewResponse Dispatcher::answer(const v1::RenewRequest& request, Instant now) {
  WorkerList::Member& sender = member(request.worker(), now);
  const WorkerId worker = sender.info.id;
  sender.building = read_short_line(request.building().build());
  sender.building_for = request.building().run_key();
  v1::RenewResponse response;
  exchange_refs(request, response);
  for (const v1::RenewRequest::Held& held : request.batches()) {
    const Range range = read_range(held.batch());
    if (queue_->is_loading(held.batch().run_key())) continue;
    Scheduler* scheduler = queue_->find(held.batch().run_key());
    if (scheduler == nullptr ||
        !scheduler->renew(worker, task_of(held.batch()), range, read_time(held.still_ns()), now))
      *response.add_unwanted() = held.batch();
  }
  response.set_dismissed(coordinator_->is_done());
  // A large fleet renews less often, and still three times in the life of a lease.
  const Duration pause =
      std::clamp<Duration>(std::chrono::milliseconds(2 * std::ssize(workers_->members())),
                           std::chrono::seconds(1), std::chrono::seconds(3));
  response.set_interval_ns(pause.count());
  return response;
}

v1::VouchResponse Dispatcher::answer(const v1::VouchRequest& request, Instant now) {
  const WorkerInfo& worker = admit(request.worker(), now);
  const BuildRecord record = read_vouch(request);
  v1::VouchResponse response;
  if (Scheduler* scheduler = queue_->find(request.run_key()))
    response.set_refusal(scheduler->vouch(worker, request.build(), record).value_or(""));
  return response;
}

v1::ComplainResponse Dispatcher::answer(const v1::ComplainRequest& request, Instant now) {
  const WorkerInfo& worker = admit(request.worker(), now);
  Scheduler* scheduler = queue_->find(request.run_key());
  if (scheduler == nullptr) return {};
  const bool others_may_play =
      scheduler->health().is_playable(worker.id) || scheduler->is_vouched_for(request.build()) ||
      std::ranges::any_of(workers_->members(), [&](const auto& other) {
        return other.first != worker.id && scheduler->can_play(other.second.info);
      });
  const bool is_everyones = request.scope() == v1::ComplainRequest::SCOPE_RUN;
  const bool is_its_own = !is_everyones && request.scope() != v1::ComplainRequest::SCOPE_ENGINE;
  scheduler->note_problem(worker, read_failure(request.lines()), is_its_own,
                          others_may_play && !is_everyones);
  return {};
}

v1::LeaveResponse Dispatcher::answer(const v1::LeaveRequest& request, Instant /*now*/) {
  queue_->release_all(request.worker().id());
  workers_->remove(request.worker().id());
  return {};
}

v1::FetchResponse Dispatcher::answer(const v1::FetchRequest& request, Instant now) {
  admit(request.worker(), now);
  v1::FetchResponse response;
  response.set_data(coordinator_->file_part(request.digest(), request.part()));
  return response;
}

void Dispatcher::receive(const v1::ReportRequest& request, Instant now) {
  WorkerList::Member& sender = member(request.worker(), now);
  received_.push_back(read_report(request));
  received_.back().worker_name = sender.info.name;
  if (request.nodes_per_second() > 0)
    sender.info.speed.nodes_per_second = read_speed(request.nodes_per_second());
  sender.games += request.games_size();
}

void Dispatcher::commit(Instant now) {
  std::vector<Report> reports = std::exchange(received_, {});
  if (!reports.empty()) queue_->accept(reports, now);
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

}  // namespace spar
