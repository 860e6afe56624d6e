// Between the coordinator's types and the wire's. Whatever a worker sends is checked here, once.
#pragma once

#include <cstdint>
#include <string>

#include "coordinator/queue/scheduler.h"
#include "spar/v1/coordinator.pb.h"

namespace spar {

// The times of its limits are stretched by `clock_scale`.
v1::Batch write_batch(const Scheduler& scheduler, Assignment assignment, double clock_scale);

// These throw RpcError.
WorkerInfo read_worker(const v1::Worker& worker);
Duration read_time(std::int64_t nanoseconds);
std::int64_t read_speed(std::uint64_t nodes_per_second);
Task task_of(const v1::BatchId& batch);
Range read_range(const v1::BatchId& batch);
Report read_report(const v1::ReportRequest& request);

std::string read_short_line(const std::string& text);
BuildRecord read_vouch(const v1::VouchRequest& request);

// The first line says what is wrong. Whatever is too long is cut, and the rest made printable.
Failure read_failure(const google::protobuf::RepeatedPtrField<std::string>& lines);

}  // namespace spar
