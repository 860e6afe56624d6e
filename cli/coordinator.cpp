#include "cli/coordinator.h"

#include <sys/resource.h>

#include <algorithm>

#include <spdlog/spdlog.h>

#include "cli/engine_options.h"
#include "cli/network.h"
#include "cli/output_file.h"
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

Coordinator::Coordinator(const Arguments& arguments, bool is_lasting)
    : token_(read_token(arguments)),
      address_file_(checked_address_file(arguments)),
      policy_{.audit_share = arguments.real("--audit", 0, 100).value_or(1) / 100,
              .own_worker = unpredictable(),
              .seed = unpredictable()},
      web_address_(arguments.has("--web") ? std::optional(listen_address(arguments, "--web", ""))
                                          : std::nullopt),
      server_(server_options(arguments, is_lasting ? "127.0.0.1:7727" : "127.0.0.1:0")),
      web_(web_address_
               ? std::make_unique<WebServer>(web_address_->host, web_address_->port, server_)
               : nullptr),
      store_(store_path(arguments), Store::Access::kCreate,
             arguments.has("--network-disk") ? Store::Disk::kNetwork : Store::Disk::kDetect),
      queue_(store_, policy_, is_lasting, server_.options().listed),
      dispatcher_(queue_) {
  allow_many_connections();
}

Coordinator::~Coordinator() { server_.close(); }

void Coordinator::announce() const {
  const std::string address =
      public_address({.host = server_.options().host, .port = server_.port()}).text();
  if (!address_file_.empty()) replace_file(address_file_, address + "\n");
  if (web_address_) {
    spdlog::info("metrics are at {}://{}/metrics", server_.options().tls ? "https" : "http",
                 public_address({.host = web_address_->host, .port = web_->port()}).text());
  }
  spdlog::info("workers can join with: spar worker {}--connect {}",
               server_.options().tls ? "--tls[-ca FILE] " : "", address);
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
}

}  // namespace spar
