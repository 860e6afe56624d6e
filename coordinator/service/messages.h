// Between the coordinator's types and the wire's. Whatever a worker sends is checked here, once.
#pragma once

#include <stdexcept>

#include "coordinator/schedule/scheduler.h"
#include "spar/v1/coordinator.pb.h"

namespace spar {

inline constexpr std::int64_t kLargestBatch = 4096;

struct MalformedMessage : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The games of `range`, which must be leased.
v1::Batch write_batch(const Scheduler& scheduler, Range range);

// These throw MalformedMessage.
Range read_range(const v1::BatchId& batch);
Report read_report(const v1::ReportRequest& request);

void check_vouch(const v1::VouchRequest& request);

// The first line says what is wrong. Whatever is too long is cut, and the rest made printable.
Trouble read_trouble(const google::protobuf::RepeatedPtrField<std::string>& lines);

}  // namespace spar
