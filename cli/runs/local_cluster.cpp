#include "cli/runs/local_cluster.h"

#include <sys/resource.h>

#include <system_error>

#include <spdlog/spdlog.h>

#include "cli/arguments/engine_options.h"
#include "cli/arguments/machine_options.h"
#include "cli/arguments/network.h"
#include "cli/arguments/store_options.h"
#include "cli/output/output_file.h"
#include "cli/runs/signals.h"
#include "worker/tasks/play_batch.h"

namespace spar {
namespace {

std::string checked_address_file(const Arguments& arguments) {
  if (!arguments.has("--address-file")) return "";
  std::string file = arguments.text("--address-file");
  check_output_file(file, files_in_use(arguments), "--address-file");
  // It is replaced, so it must not be anything else.
  if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored) &&
                               std::filesystem::file_size(file, ignored) > 1 &&
                               Endpoint{.address_file = file}.current_address().empty())
    throw InputError({file}, "an address file holds HOST:PORT");
  return file;
}

ServerOptions server_options(const Arguments& arguments, const EngineList& listed,
                             std::string_view usual_address, std::vector<std::string> presets) {
  const auto port_of = [&](std::string_view flag) -> ServerOptions::Port {
    const Address address = listen_address(arguments, flag, usual_address);
    return {.host = address.host, .number = address.port};
  };
  const TrustPolicy trust{.audit_share = arguments.real("--audit", 0, 100).value_or(1) / 100,
                          .own_worker = unpredictable(),
                          .seed = unpredictable()};
  const Security security = security_of(arguments);
  return {.grpc = port_of("--listen"),
          .web = arguments.has(kWebOption.name) ? std::optional(port_of(kWebOption.name))
                                                : std::nullopt,
          .security = security,
          .coordinator = {.store_path = store_path(arguments),
                          .disk = arguments.has("--network-disk") ? Store::Disk::kNetwork
                                                                  : Store::Disk::kDetect,
                          .trust = trust,
                          .listed = listed,
                          .presets = std::move(presets),
                          .find_commit = commit_of},
          .play = [](const v1::Batch& batch, const std::atomic<bool>& stop) {
            return play_built_in(batch, steady_now, stop);
          }};
}

// Each worker takes a descriptor, and the usual soft limit is 1,024.
void allow_many_connections() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = std::max<rlim_t>(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 1 << 17));
  setrlimit(RLIMIT_NOFILE, &files);
}

}  // namespace

std::vector<Option> LocalCluster::options() {
  return joined(
      {{kEnginesOption, kCacheSizeOption, kSyzygyOption, kPinOption, kStoreOption},
       listen_options(),
       {{.name = "--audit",
         .value = "PERCENT",
         .help = "of workers' batches, to verify by playing them again (default: 1)"},
        {.name = "--network-disk", .help = "treat the store as on a network file system"}}});
}

LocalCluster::LocalCluster(const Arguments& arguments, const EngineList& listed,
                           std::string_view usual_address, int own_cores,
                           std::vector<std::string> presets)
    : address_file_(checked_address_file(arguments)),
      made_token_file_(made_token_file(arguments)),
      own_options_{.cores = own_cores,
                   .cpus = pinned_cpus(arguments, own_cores),
                   .cache = build_cache(arguments),
                   .tablebases = tablebases_of(arguments)},
      server_(server_options(arguments, listed, usual_address, std::move(presets))) {
  allow_many_connections();
}

void LocalCluster::announce() const {
  const ServerOptions& options = server_.options();
  const std::string address =
      public_address({.host = options.grpc.host, .port = server_.port()}).text();
  if (!address_file_.empty()) replace_file(address_file_, address + "\n");
  if (options.web)
    announce_dashboard({.host = options.web->host, .port = server_.web()->port()},
                       options.security.tls.has_value(), true);
  spdlog::info("workers can join with: spar worker {}--connect {}",
               options.security.tls ? "--tls[-ca FILE] " : "", address);
  if (made_token_file_.empty()) return;
  spdlog::info("on another machine, a worker also needs a copy of {}, as its --token-file",
               printable(made_token_file_));
}

void LocalCluster::start_own_worker(EngineList engines) {
  WorkerOptions options = own_options_;
  options.coordinator = {.address = server_.own_address(), .token = server_.own_token()};
  options.id = coordinator().options().trust.own_worker.value_or(options.id);
  options.engines = std::move(engines);
  if (const auto* only = coordinator().only_run()) {
    const Config& config = only->config;
    options.only_game = config.game->name;
    options.measures_speed =
        (config.is_timed() && config.scales_clocks) || !config.next_stages.empty();
  }
  own_worker_.emplace(options);
}

void LocalCluster::serve(Duration patience) {
  server_.serve(patience);
  try {
    if (own_worker_ && own_worker_->ended()) own_worker_.reset();
  } catch (const std::runtime_error& error) {
    own_worker_.reset();
    const auto* only = coordinator().only_run();
    // Then the run's own failure says more.
    if (only != nullptr && only->scheduler && only->scheduler->failure()) return;
    if (only != nullptr && coordinator().workers().cores() == 0) throw;
    spdlog::warn("the local worker has stopped, and leaves the games to other workers: {}",
                 printable(error.what()));
  }
}

void LocalCluster::wind_down() {
  using std::chrono::milliseconds;
  if (own_worker_) own_worker_->stop();
  const Instant deadline = steady_now() + milliseconds(3500);
  while (own_worker_ || (coordinator().is_done() && coordinator().workers().cores() > 0 &&
                         steady_now() < deadline))
    serve(milliseconds(2));
  coordinator().queue().publish();
  if (server_.web() != nullptr) await_last_look(*server_.web());
}

// An open page draws, rests for five seconds at most, and then makes a few calls in a row.
void LocalCluster::await_last_look(const WebServer& web) {
  using std::chrono::milliseconds;
  const Instant end = steady_now();
  Instant deadline = web.last_read() + milliseconds(10'000);
  while (steady_now() < deadline && !stop_signalled()) {
    serve(milliseconds(20));
    // A call that soon may belong to a look that began before the end.
    if (const Instant read = web.last_read(); read > end + milliseconds(500))
      deadline = std::min(deadline, read + milliseconds(500));
  }
}

}  // namespace spar
