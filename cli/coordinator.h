#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/arbiter.h"
#include "cli/background_worker.h"
#include "cli/command.h"
#include "cli/dashboard.h"
#include "coordinator/service/dispatcher.h"
#include "coordinator/service/server.h"
#include "engine/external/listed_engine.h"

namespace spar {

// A coordinator with all its parts: ports, store, queue, arbiter, and perhaps a worker of its own.
class Coordinator {
 public:
  // Those that it reads.
  static std::vector<Option> options();

  // Takes its ports, and then its store. Throws InputError only before it has changed that.
  Coordinator(const Arguments& arguments, const EngineList& listed, bool is_lasting);
  ~Coordinator();
  Coordinator(const Coordinator&) = delete;
  Coordinator(Coordinator&&) = delete;
  Coordinator& operator=(const Coordinator&) = delete;
  Coordinator& operator=(Coordinator&&) = delete;

  [[nodiscard]] Queue& queue() { return queue_; }
  [[nodiscard]] std::int64_t cores() const { return dispatcher_.roster().cores(); }

  // Says where it is, in the log and the address file.
  void announce() const;
  // Call it once a single run is in the queue.
  void start_own_worker(int cores, EngineList engines);

  // Answers what has arrived, waiting up to `patience` for the first. Throws if its own worker
  // fails, unless others can take its place.
  void serve(Duration patience);
  // Lets its own worker report what it has. If all is finished, it also gives the other workers
  // time to hear so; if not, they wait for it to come back. An open page gets time to show the end.
  void wind_down();

 private:
  void await_last_look();

  std::string token_;
  std::string address_file_;
  TrustPolicy policy_;
  Server server_;
  std::unique_ptr<Dashboard> dashboard_;
  Store store_;
  Queue queue_;
  Dispatcher dispatcher_;
  Arbiter arbiter_;
  std::optional<BackgroundWorker> own_worker_;
};

}  // namespace spar
