#pragma once

#include <atomic>
#include <future>
#include <list>

#include "engine/base/listed_engine.h"
#include "spar/v1/coordinator.pb.h"

namespace spar {

// Answers a coordinator's questions about branches and tags, without holding up the renewal of
// leases, on which both ride. For one thread.
class RefResolver {
 public:
  // `stop` must outlive this, and be set before it is destroyed.
  RefResolver(EngineList engines, const std::atomic<bool>& stop)
      : engines_(std::move(engines)), stop_(&stop) {}

  // Adds its repositories, and the answers that are ready.
  void fill_in(v1::RenewRequest& request);
  void take_questions(const v1::RenewResponse& response);

 private:
  EngineList engines_;
  const std::atomic<bool>* stop_;
  std::list<std::future<v1::RenewRequest::RefAnswer>> open_;
};

}  // namespace spar
