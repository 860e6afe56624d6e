#include "coordinator/api/http/backend.h"

#include <filesystem>
#include <system_error>

#include "coordinator/api/http/http_error.h"
#include "coordinator/coordinator.h"
#include "coordinator/runs/summary_json.h"
#include "coordinator/store/stored_run.h"
#include "coordinator/views/json_fields.h"

namespace spar {
namespace {

bool has_store(const Backend& backend) {
  std::error_code ignored;
  return std::filesystem::exists(backend.store_path, ignored);
}

Store open_store(const Backend& backend) {
  try {
    return {backend.store_path, Store::Access::kRead};
  } catch (const InputError& error) {
    throw HttpError(has_store(backend) ? 500 : 404, error.what());
  }
}

}  // namespace

void Backend::read(const std::function<void(const Store&, bool)>& work) const {
  const auto job = [&] {
    const bool has_writer = coordinator != nullptr || WriterLock::is_held(store_path);
    work(open_store(*this), has_writer);
  };
  readers->start(job).get();
}

void Backend::read_if_any(const std::function<void(const Store&, bool)>& work) const {
  if (has_store(*this)) read(work);
}

RunList Backend::list(const RunQuery& query) const {
  RunList runs;
  read_if_any(
      [&](const Store& store, bool has_writer) { runs = list_runs(store, query, has_writer); });
  return runs;
}

FleetStatus Backend::fleet() const {
  if (coordinator != nullptr) return coordinator->fleet();
  FleetStatus stored;
  read_if_any([&](const Store& store, bool /*has_writer*/) { stored.barred = store.bans(); });
  return stored;
}

std::string StatusText::next() {
  if (last_run_ < 0) return "";
  std::string text = last_run_ == 0 ? R"({"runs":[)" : "";
  const std::int64_t before = last_run_;
  backend_->read_if_any([&](const Store& store, bool has_writer) {
    for (const RunStatus& run : statuses_after(store, before, has_writer)) {
      if (std::exchange(last_run_, run.run) != 0) text += ',';
      text += json_text(json_of(run));
    }
  });
  if (last_run_ != before) return text;
  last_run_ = -1;
  return text + "]," + json_text(json_of(fleet_)).substr(1);
}

}  // namespace spar
