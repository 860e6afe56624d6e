// Between the coordinator's types and the wire's. Whatever a worker sends is checked here, once.
#pragma once

#include "coordinator/batch.h"
#include "coordinator/schedule/scheduler.h"
#include "coordinator/service/refusal.h"
#include "spar/v1/coordinator.pb.h"

namespace spar {

// The times of its limits are stretched by `clock_scale`.
v1::Batch write_batch(const Scheduler& scheduler, Assignment assignment, double clock_scale);

// These throw Refusal.
Duration read_time(std::int64_t nanoseconds);
Range read_range(const v1::BatchId& batch);
Report read_report(const v1::ReportRequest& request);

void check_vouch(const v1::VouchRequest& request);

// The first line says what is wrong. Whatever is too long is cut, and the rest made printable.
Trouble read_trouble(const google::protobuf::RepeatedPtrField<std::string>& lines);

}  // namespace spar
