#include "worker/preparer.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/protocol/engine_option.h"
#include "worker/abandoned.h"
#include "worker/external/carried_files.h"
#include "worker/external/child.h"

namespace spar {

Preparer::Preparer(Client& client, const EngineList& engines, const std::filesystem::path& cache,
                   std::stop_token stop)
    : client_(&client),
      catalogue_(engines, cache),
      cache_(cache),
      stop_(std::move(stop)),
      mirror_(stop_, [this] { stopping_ = true; }) {}

void Preparer::prepare(std::uint64_t run_key, v1::External& player) {
  const Prepared& prepared = catalogue_.prepare(run_key, player, stopping_);
  const std::scoped_lock lock(mutex_);
  if (!prepared.stamp.empty()) vouch(run_key, build_name(player), prepared.stamp);
  if (player.submitted()) fetch_files(prepared, player);
}

void Preparer::vouch(std::uint64_t run_key, const std::string& build, const std::string& stamp) {
  if (vouched_.contains({run_key, build})) return;
  v1::VouchRequest request;
  request.set_run_key(run_key);
  request.set_build(build);
  request.set_stamp(stamp);
  const auto response = client_->vouch(std::move(request), stop_);
  if (!response) throw Abandoned();
  if (!response->refusal().empty()) throw Problem(Problem::Scope::kWorker, response->refusal());
  vouched_.emplace(run_key, build);
}

void Preparer::fetch_files(const Prepared& prepared, v1::External& player) {
  for (v1::External::Option& option : *player.mutable_options()) {
    if (option.digest().empty()) continue;
    if (std::ranges::count(prepared.file_options, option_key(option.name())) == 0) {
      throw Problem(Problem::Scope::kWorker,
                    fmt::format("its --engines file does not list {} among the file_options of {}",
                                quote(option.name()), player.engine()));
    }
    const auto fetch = [&](int part) {
      v1::FetchRequest request;
      request.set_digest(option.digest());
      request.set_part(part);
      auto response = client_->fetch(std::move(request), stop_);
      if (!response) throw Abandoned();
      return std::move(*response->mutable_data());
    };
    option.set_value(carried_file(option, cache_, fetch).string());
  }
}

}  // namespace spar
