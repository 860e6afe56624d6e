#pragma once

#include <atomic>
#include <future>

#include "engine/time.h"
#include "spar/v1/coordinator.pb.h"

namespace spar {

class Dispatcher;

// Plays, on one thread of its own, the few games that the coordinator must see for itself.
class Arbiter {
 public:
  Arbiter() = default;
  ~Arbiter() { stop_ = true; }
  Arbiter(const Arbiter&) = delete;
  Arbiter(Arbiter&&) = delete;
  Arbiter& operator=(const Arbiter&) = delete;
  Arbiter& operator=(Arbiter&&) = delete;

  // Hands in what it has finished, and takes more. It never waits.
  void attend(Dispatcher& dispatcher, Instant now);
  [[nodiscard]] bool is_busy() const { return report_.valid(); }

 private:
  std::atomic<bool> stop_ = false;
  std::future<v1::ReportRequest> report_;
};

}  // namespace spar
