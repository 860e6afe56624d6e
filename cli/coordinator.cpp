#include "cli/coordinator.h"

#include <sys/resource.h>

#include <algorithm>

#include <spdlog/spdlog.h>

#include "cli/engine_options.h"
#include "cli/network.h"
#include "cli/output_file.h"
#include "cli/signals.h"
#include "cli/store_options.h"
#include "engine/entropy.h"

namespace spar {
namespace {

std::string checked_address_file(const Arguments& arguments) {
  if (!arguments.has("--address-file")) return "";
  std::string file = arguments.text("--address-file");
  check_writable(file);
  // It is replaced, so it must not be anything else.
  if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored) &&
                               std::filesystem::file_size(file, ignored) > 1 &&
                               Endpoint{.address_file = file}.current_address().empty())
    throw InputError({file}, "an address file holds HOST:PORT");
  return file;
}

ServerOptions server_options(const Arguments& arguments, const std::string& token,
                             const EngineList& listed, bool is_lasting) {
  const Guard guard = guard_of(arguments, token);
  const Address address =
      listen_address(arguments, "--listen", is_lasting ? "127.0.0.1:7727" : "127.0.0.1:0", guard);
  return {.host = address.host,
          .port = address.port,
          .guard = guard,
          .store_path = store_path(arguments),
          .listed = listed};
}

// Each worker takes a descriptor, and the usual soft limit is 1,024.
void allow_many_connections() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = std::max<rlim_t>(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 1 << 17));
  setrlimit(RLIMIT_NOFILE, &files);
}

}  // namespace

std::vector<Option> Coordinator::options() {
  return joined(
      {{kEnginesOption, kStoreOption},
       listen_options(),
       {{.name = "--audit",
         .value = "PERCENT",
         .help = "of workers' batches, to play a second time (default: 1)"},
        {.name = "--network-disk", .help = "the store is on one, even if that is not detected"}}});
}

Coordinator::Coordinator(const Arguments& arguments, const EngineList& listed, bool is_lasting)
    : token_(read_token(arguments)),
      address_file_(checked_address_file(arguments)),
      policy_{.audit_share = arguments.real("--audit", 0, 100).value_or(1) / 100,
              .own_worker = unpredictable(),
              .seed = unpredictable()},
      server_(server_options(arguments, token_, listed, is_lasting)),
      dashboard_(
          arguments.has(kWebOption.name)
              ? std::make_unique<Dashboard>(arguments, server_.options().guard, &server_.inbox())
              : nullptr),
      store_(store_path(arguments), Store::Access::kCreate,
             arguments.has("--network-disk") ? Store::Disk::kNetwork : Store::Disk::kDetect),
      queue_(store_, policy_, is_lasting, listed),
      dispatcher_(queue_) {
  allow_many_connections();
}

Coordinator::~Coordinator() { server_.close(); }

void Coordinator::announce() const {
  const std::string address =
      public_address({.host = server_.options().host, .port = server_.port()}).text();
  if (!address_file_.empty()) replace_file(address_file_, address + "\n");
  if (dashboard_) dashboard_->announce();
  spdlog::info("workers can join with: spar worker {}--connect {}",
               server_.options().guard.tls ? "--tls[-ca FILE] " : "", address);
}

void Coordinator::start_own_worker(int cores, EngineList engines) {
  WorkerOptions options;
  options.coordinator = {.address = server_.own_address(), .token = token_};
  options.id = policy_.own_worker.value_or(options.id);
  options.cores = cores;
  options.engines = std::move(engines);
  options.cache = build_cache();
  if (!queue_.is_lasting()) {
    const Config& config = queue_.schedulers().at(0)->config();
    options.only_game = config.game->name;
    options.measures_speed = config.is_timed() && config.scales_clocks;
  }
  own_worker_.emplace(options);
}

void Coordinator::serve(Duration patience) {
  constexpr Duration kWhileArbitrating = std::chrono::milliseconds(5);
  server_.serve(dispatcher_, arbiter_.is_busy() ? std::min(patience, kWhileArbitrating) : patience);
  arbiter_.attend(dispatcher_, steady_now());
  try {
    if (own_worker_ && own_worker_->ended()) own_worker_.reset();
  } catch (const std::runtime_error& error) {
    own_worker_.reset();
    // Then the run's own failure says more.
    if (!queue_.is_lasting() && queue_.schedulers().at(0)->failure()) return;
    if (!queue_.is_lasting() && cores() == 0) throw;
    spdlog::warn("this machine plays no more, and leaves the games to its workers: {}",
                 printable(error.what()));
  }
}

void Coordinator::wind_down() {
  using std::chrono::milliseconds;
  if (own_worker_) own_worker_->stop();
  const Instant deadline = steady_now() + milliseconds(3500);
  while (own_worker_ || (queue_.is_done() && cores() > 0 && steady_now() < deadline))
    serve(milliseconds(2));
  queue_.publish();
  if (dashboard_) await_last_look();
}

// An open page rests for five seconds at most, and then makes a few calls in a row.
void Coordinator::await_last_look() {
  using std::chrono::milliseconds;
  const Instant end = steady_now();
  Instant deadline = dashboard_->last_read() + milliseconds(6000);
  while (steady_now() < deadline && !stop_signalled()) {
    serve(milliseconds(20));
    // A call that soon may belong to a look that began before the end.
    if (const Instant read = dashboard_->last_read(); read > end + milliseconds(500))
      deadline = std::min(deadline, read + milliseconds(500));
  }
}

}  // namespace spar
