#include "cli/runs/run_source.h"

#include "cli/arguments/network.h"
#include "cli/arguments/store_options.h"
#include "cli/output/atomic_file.h"
#include "cli/runs/runs_client.h"
#include "coordinator/api/http/report.h"
#include "coordinator/store/backup.h"
#include "coordinator/store/stored_run.h"

namespace spar {
namespace {

constexpr mode_t kOwnerOnly = 0600;

class StoreSource final : public RunSource {
 public:
  explicit StoreSource(std::string path) : path_(std::move(path)) {}

  StoreStatus status() override {
    const bool has_writer = WriterLock::is_held(path_);
    const Store store(path_, Store::Access::kRead);
    StoreStatus status{{.barred = store.bans()}};
    for (auto runs = statuses_after(store, 0, has_writer); !runs.empty();
         runs = statuses_after(store, status.runs.back().run, has_writer))
      std::ranges::move(runs, std::back_inserter(status.runs));
    return status;
  }

  RunList list(const RunQuery& query) override {
    const bool has_writer = WriterLock::is_held(path_);
    return list_runs(Store(path_, Store::Access::kRead), query, has_writer);
  }

  FleetStatus fleet() override { return {.barred = Store(path_, Store::Access::kRead).bans()}; }

  RunStatus status(const std::string& run) override {
    const bool has_writer = WriterLock::is_held(path_);
    const Store store(path_, Store::Access::kRead);
    return run_status(store, find_run(store, run), has_writer);
  }

  std::string export_run(const std::string& run, const ExportOptions& options,
                         const Write& write) override {
    const Store store(path_, Store::Access::kRead);
    return spar::export_run(StoredRun::find(store, run), options, write);
  }

  std::string report(const std::string& run) override {
    const bool has_writer = WriterLock::is_held(path_);
    const Store store(path_, Store::Access::kRead);
    return report_html(store, find_run(store, run), has_writer);
  }

  RunStatus remove(const std::string& run) override {
    Store store(path_, Store::Access::kDelete);
    const RunRow row = find_run_to_delete(store, run);
    RunStatus last = run_status(store, row, false);
    store.delete_run(row.id);
    return last;
  }

  void back_up(const std::string& file) override {
    AtomicFile copy(file, path_, kOwnerOnly);
    write_backup(path_, copy.path());
    copy.commit();
  }

 private:
  std::string path_;
};

class RemoteSource final : public RunSource {
 public:
  explicit RemoteSource(Endpoint endpoint) : remote_(std::move(endpoint)) {}

  StoreStatus status() override { return remote_.status(); }
  RunStatus status(const std::string& run) override { return remote_.status(run); }
  RunList list(const RunQuery& query) override { return remote_.list(query); }
  FleetStatus fleet() override { return remote_.fleet(); }

  std::string export_run(const std::string& run, const ExportOptions& options,
                         const Write& write) override {
    return remote_.export_run(run, options, write);
  }

  std::string report(const std::string& run) override {
    std::string html;
    remote_.export_run(run, {.format = "report"}, [&](std::string_view piece) { html += piece; });
    return html;
  }

  RunStatus remove(const std::string& run) override {
    return remote_.act(RunsClient::Action::kDelete, run);
  }

  void back_up(const std::string& file) override {
    AtomicFile copy(file, file, kOwnerOnly);
    remote_.backup([&](std::string_view piece) { copy.append(piece); });
    copy.commit();
  }

 private:
  RunsClient remote_;
};

}  // namespace

std::vector<Option> run_source_options() { return joined({{kStoreOption}, connect_options()}); }

std::unique_ptr<RunSource> run_source(const Arguments& arguments) {
  if (names_a_coordinator(arguments) ||
      (!arguments.has(kStoreOption.name) && !environment("SPAR_CONNECT").empty())) {
    if (arguments.has(kStoreOption.name))
      throw InputError("give a store with --db, or a coordinator, but not both");
    return std::make_unique<RemoteSource>(endpoint_of(arguments));
  }
  for (const Option& option : connect_options()) {
    if (arguments.has(option.name))
      throw InputError(std::string(option.name) + " goes with --connect");
  }
  return std::make_unique<StoreSource>(store_path(arguments));
}

std::string run_of(const Arguments& arguments) {
  std::string run = arguments.text(kRunOption.name);
  if (run.empty() && arguments.has(kRunOption.name)) throw InputError("RUN is empty");
  return run;
}

}  // namespace spar
