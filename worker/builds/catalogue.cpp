#include "worker/builds/catalogue.h"

#include <algorithm>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "engine/base/ref.h"
#include "worker/builds/bench.h"

namespace spar {
namespace {

const ListedEngine& find_listed(const EngineList& list, const v1::External& wanted) {
  const auto found = std::ranges::find(list, wanted.engine(), &ListedEngine::name);
  if (found == list.end()) {
    throw Problem(Problem::Scope::kWorker,
                  fmt::format("its --engines file does not list {}", quote(wanted.engine())));
  }
  if (found->repository.empty() != wanted.commit().empty()) {
    throw Problem(
        Problem::Scope::kWorker,
        fmt::format("its --engines file lists {} {} a repository, and the player has {} commit",
                    quote(wanted.engine()), wanted.commit().empty() ? "with" : "without",
                    wanted.commit().empty() ? "no" : "a"));
  }
  if (!wanted.network().empty() && !found->takes_network()) {
    throw Problem(Problem::Scope::kWorker,
                  fmt::format("its --engines file gives the build of {} no place for a network, "
                              "such as EVALFILE={}",
                              wanted.engine(), kNetworkPlaceholder));
  }
  return *found;
}

const ListedEngine& find_alike(const EngineList& list, const v1::External& wanted) {
  const std::string bare = player_name_in(wanted.engine());
  const ListedEngine* found = nullptr;
  for (const ListedEngine& listed : list) {
    if (!listed.repository.empty() || digest_of(listed.program) != wanted.digest()) continue;
    if (listed.name == wanted.engine()) return listed;
    if (listed.name == bare || (found == nullptr && wanted.any_name())) found = &listed;
  }
  if (found != nullptr) return *found;
  throw Problem(Problem::Scope::kWorker,
                fmt::format("its --engines file lists no program with the contents and args that "
                            "the coordinator has for {}{}; copy that here, or play by commit",
                            bare, wanted.any_name() ? "" : ", under that name"));
}

std::string bench_text(const Build& made) {
  return made.bench ? fmt::format("bench {}", *made.bench) : "no bench";
}

void check_bench(const Build& made, const v1::External& wanted) {
  if (wanted.bench() != 0 && made.bench != wanted.bench()) {
    throw Problem(Problem::Scope::kEngine,
                  fmt::format("{} should have bench {}, but has {}", build_name(wanted),
                              wanted.bench(), bench_text(made)));
  }
  if (wanted.bench() == 0 && made.bench && !made.commit.hash.empty() && !made.commit.bench)
    spdlog::info("the message of {} gives no bench count to check", build_name(wanted));
  if (wanted.bench() == 0 && made.bench && made.commit.bench && made.commit.bench != made.bench) {
    throw Problem(
        Problem::Scope::kEngine,
        fmt::format("{0} has bench {1}, but its commit's message says {2}; amend that, or "
                    "if {1} is right, give it as the player's `bench`",
                    build_name(wanted), *made.bench, *made.commit.bench));
  }
}

}  // namespace

std::string build_name(const v1::External& wanted) {
  return build_name(wanted.engine(), wanted.commit(), wanted.network());
}

std::shared_ptr<const Prepared> Catalogue::prepare(std::uint64_t run_key,
                                                   const v1::External& wanted,
                                                   const std::atomic<bool>& stop) {
  const std::string key = fmt::format("{} {} {}", run_key, wanted.bench(), build_name(wanted));
  if (auto known = find(key)) return known;
  const std::scoped_lock turn(building_);
  if (auto known = find(key)) return known;
  if (!wanted.commit().empty()) set_under_way(run_key, build_name(wanted));
  const std::unique_ptr<Catalogue, void (*)(Catalogue*)> clears(
      this, [](Catalogue* catalogue) { catalogue->set_under_way(0, ""); });
  try {
    auto made = std::make_shared<const Prepared>(make(wanted, stop));
    const std::scoped_lock lock(mutex_);
    return prepared_[key] = std::move(made);
  } catch (const Problem& problem) {
    const std::scoped_lock lock(mutex_);
    failed_.emplace(key, std::pair(problem, steady_now() + std::chrono::seconds(1)));
    throw;
  }
}

v1::RenewRequest::Building Catalogue::under_way() const {
  const std::scoped_lock lock(mutex_);
  return under_way_;
}

void Catalogue::set_under_way(std::uint64_t run_key, const std::string& build) {
  const std::scoped_lock lock(mutex_);
  under_way_.set_run_key(run_key);
  under_way_.set_build(build);
}

std::shared_ptr<const Prepared> Catalogue::find(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(failed_, [](const auto& entry) { return steady_now() > entry.second.second; });
  if (const auto known = failed_.find(key); known != failed_.end())
    throw Problem(known->second.first);
  const auto known = prepared_.find(key);
  if (known == prepared_.end()) return nullptr;
  const std::filesystem::path& entry = known->second->entry;
  std::error_code ignored;
  return entry.empty() || exists(built_mark(entry), ignored) ? known->second : nullptr;
}

Build Catalogue::build(const ListedEngine& listed, const v1::External& wanted,
                       const std::atomic<bool>& stop) const {
  if (listed.repository.empty()) {
    Build made{.program = listed.program};
    if (!listed.bench.empty()) made.bench = run_bench(listed.program, listed.bench, stop).nodes;
    return made;
  }
  const auto place_network = [&](const std::filesystem::path& place) {
    copy_file(carried_file(wanted.network(), "network.nnue", cache_, fetch_, stop).path, place);
  };
  Build made = build_commit(
      listed,
      {.commit = wanted.commit(), .network = wanted.network(), .place_network = place_network},
      cache_, stop);
  cache_.trim();
  return made;
}

Prepared Catalogue::make(const v1::External& wanted, const std::atomic<bool>& stop) const {
  const ListedEngine& listed =
      wanted.digest().empty() ? find_listed(list_, wanted) : find_alike(list_, wanted);
  Prepared prepared;
  try {
    prepared = {build(listed, wanted, stop), &listed};
  } catch (const Problem&) {
    throw;
  } catch (const DetailedError& error) {
    throw Problem(Problem::Scope::kEngine,
                  fmt::format("cannot build {}: {}", build_name(wanted), error.what()),
                  error.evidence());
  }
  check_bench(prepared, wanted);
  prepared.digest = digest_of(prepared.program);
  if (wanted.digest().empty()) {
    prepared.stamp = prepared.bench || !wanted.commit().empty() ? bench_text(prepared)
                                                                : "contents " + prepared.digest;
  }
  return prepared;
}

}  // namespace spar
