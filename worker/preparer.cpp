#include "worker/preparer.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/protocol/engine_option.h"
#include "worker/errors/abandoned.h"

namespace spar {
namespace {

// As short and plain as a coordinator takes it.
std::string subject_line(std::string_view subject) {
  constexpr std::size_t kLongest = 200;
  std::string line = printable(subject.substr(0, kLongest));
  if (line.size() <= kLongest) return line;
  const std::size_t space = line.rfind(' ', kLongest);
  return line.substr(0, space == std::string::npos ? 0 : space);
}

}  // namespace

Preparer::Preparer(Client& client, const EngineList& engines, const Cache& cache,
                   std::stop_token stop)
    : client_(&client),
      fetch_([this](const std::string& digest, int part) { return fetch_part(digest, part); }),
      catalogue_(engines, cache, fetch_),
      cache_(cache),
      stop_(std::move(stop)),
      mirror_(stop_, [this] { stopping_ = true; }) {}

ReadyEngine Preparer::prepare(std::uint64_t run_key, v1::External& player) {
  ReadyEngine ready = build(run_key, player);
  const std::scoped_lock lock(mutex_);
  if (!ready.prepared->stamp.empty()) vouch(run_key, build_name(player), *ready.prepared);
  if (player.submitted()) fetch_files(player, ready);
  return ready;
}

ReadyEngine Preparer::build(std::uint64_t run_key, const v1::External& player) {
  ReadyEngine ready{.prepared = catalogue_.prepare(run_key, player, stopping_)};
  if (ready.prepared->entry.empty()) return ready;
  try {
    ready.held.push_back(hold_entry(ready.prepared->entry, stopping_));
  } catch (const std::filesystem::filesystem_error& error) {
    throw Problem(Problem::Scope::kWorker, error.what());
  }
  // Another worker may have removed it just before.
  ready.prepared = catalogue_.prepare(run_key, player, stopping_);
  return ready;
}

void Preparer::vouch(std::uint64_t run_key, const std::string& build, const Prepared& prepared) {
  if (vouched_.contains({run_key, build})) return;
  v1::VouchRequest request;
  request.set_run_key(run_key);
  request.set_build(build);
  request.set_stamp(prepared.stamp);
  request.set_commit(prepared.commit.hash);
  request.set_subject(subject_line(prepared.commit.subject));
  request.set_committed_unix_seconds(prepared.commit.time);
  const auto response = client_->vouch(std::move(request), stop_);
  if (!response) throw Abandoned();
  if (!response->refusal().empty()) throw Problem(Problem::Scope::kWorker, response->refusal());
  vouched_.emplace(run_key, build);
}

void Preparer::fetch_files(v1::External& player, ReadyEngine& ready) {
  for (v1::External::Option& option : *player.mutable_options()) {
    if (option.digest().empty()) continue;
    if (std::ranges::count(ready.prepared->listed->file_options, option_key(option.name())) == 0) {
      throw Problem(Problem::Scope::kWorker,
                    fmt::format("its --engines file does not list {} among the file_options of {}",
                                quote(option.name()), player.engine()));
    }
    CarriedFile file = carried_file(option.digest(), option.value(), cache_, fetch_, stopping_);
    option.set_value(file.path.string());
    ready.held.push_back(std::move(file.held));
  }
}

std::string Preparer::fetch_part(const std::string& digest, int part) {
  v1::FetchRequest request;
  request.set_digest(digest);
  request.set_part(part);
  auto response = client_->fetch(std::move(request), stop_);
  if (!response) throw Abandoned();
  return std::move(*response->mutable_data());
}

}  // namespace spar
