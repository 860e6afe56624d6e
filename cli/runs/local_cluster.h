#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments/command.h"
#include "cli/runs/background_worker.h"
#include "coordinator/api/server.h"

namespace spar {

// What the flags make of this process: a coordinator's server, and perhaps a worker of its own.
class LocalCluster {
 public:
  // Those that it reads.
  static std::vector<Option> options();

  // `usual_address` stands in for --listen. Throws InputError only before it has changed the store.
  LocalCluster(const Arguments& arguments, const EngineList& listed, std::string_view usual_address,
               int own_cores, std::vector<std::string> presets = {});

  [[nodiscard]] Coordinator& coordinator() { return server_.coordinator(); }

  // Says where it is, in the log and the address file.
  void announce() const;
  void start_own_worker(EngineList engines);

  // Answers what has arrived, waiting up to `patience` for the first. Throws if its own worker
  // fails, unless others can take its place.
  void serve(Duration patience);

  // Lets its own worker report what it has. If all is finished, it also gives the other workers
  // time to hear so; if not, they wait for it to come back. An open page gets time to show the end.
  void wind_down();

 private:
  void await_last_look(const WebServer& web);

  std::string address_file_;
  std::string made_token_file_;
  WorkerOptions own_options_;
  Server server_;
  std::optional<BackgroundWorker> own_worker_;
};

}  // namespace spar
