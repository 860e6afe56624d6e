#include "cli/run_source.h"

#include "cli/network.h"
#include "cli/remote.h"
#include "cli/store_options.h"
#include "coordinator/store/status.h"
#include "coordinator/store/stored_run.h"
#include "coordinator/web/report.h"

namespace spar {
namespace {

class StoreSource final : public RunSource {
 public:
  explicit StoreSource(std::string path) : path_(std::move(path)) {}

  Json status(const std::string& run) override {
    const bool has_writer = WriterLock::is_held(path_);
    const Store store(path_, Store::Access::kRead);
    return run.empty() ? store_status(store, has_writer)
                       : run_status(store, find_run(store, run), has_writer);
  }

  void export_run(const std::string& run, std::string_view format, double margin,
                  const Write& write) override {
    const Store store(path_, Store::Access::kRead);
    spar::export_run(StoredRun(store, find_run(store, run)), format, margin, write);
  }

  std::string report(const std::string& run) override {
    const bool has_writer = WriterLock::is_held(path_);
    const Store store(path_, Store::Access::kRead);
    return report_html(store, find_run(store, run), has_writer);
  }

  Json remove(const std::string& run) override {
    Store store(path_, Store::Access::kWrite);
    const RunRow row = find_only_run(store, run);
    Json last = run_status(store, row, false);
    store.transact([&] { store.delete_run(row.id); });
    return last;
  }

 private:
  std::string path_;
};

class RemoteSource final : public RunSource {
 public:
  explicit RemoteSource(Endpoint endpoint) : remote_(std::move(endpoint)) {}

  Json status(const std::string& run) override { return remote_.status(run); }

  void export_run(const std::string& run, std::string_view format, double margin,
                  const Write& write) override {
    remote_.export_run(run, format, margin, write);
  }

  std::string report(const std::string& run) override {
    std::string html;
    remote_.export_run(run, "report", 0, [&](std::string_view piece) { html += piece; });
    return html;
  }

  Json remove(const std::string& run) override { return remote_.act(Remote::Action::kDelete, run); }

 private:
  Remote remote_;
};

}  // namespace

std::vector<Option> run_source_options() { return joined({{kStoreOption}, connect_options()}); }

std::unique_ptr<RunSource> run_source(const Arguments& arguments) {
  if (names_a_coordinator(arguments)) {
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
