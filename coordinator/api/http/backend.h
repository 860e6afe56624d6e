#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "coordinator/queue/job_pool.h"
#include "coordinator/store/store.h"

namespace spar {

class Coordinator;

// What a dashboard shows. Each call reads the store by itself, and needs the queue's thread only
// for the workers. They throw HttpError if the store cannot be opened.
struct Backend {
  std::string store_path;
  Coordinator* coordinator = nullptr;  // Null if it only reads the store.
  // A large tournament takes 20 MB to read, which the allocator then keeps for that thread, so few
  // threads read. Without a coordinator only one may: testing for a writer drops the POSIX locks of
  // any connection that this process has open.
  std::unique_ptr<JobPool> readers =
      std::make_unique<JobPool>(coordinator != nullptr ? 3 : 1, [] {});

  // Keep it short, since others wait for it, and do not call it from `work`.
  void read(const std::function<void(const Store&, bool has_writer)>& work) const;

  // For these, a store that does not exist is an empty one.
  void read_if_any(const std::function<void(const Store&, bool has_writer)>& work) const;
  [[nodiscard]] RunList list(const RunQuery& query) const;
  [[nodiscard]] FleetStatus fleet() const;
};

// What `spar status --json` prints, a few runs at a time, so that any store takes little memory.
class StatusText {
 public:
  explicit StatusText(const Backend& backend) : backend_(&backend), fleet_(backend.fleet()) {}

  // Empty after the last piece.
  std::string next();

 private:
  const Backend* backend_;
  FleetStatus fleet_;
  std::int64_t last_run_ = 0;  // -1 after the end.
};

}  // namespace spar
