#include "worker/builds/build.h"

#include <fstream>

#include <fmt/core.h>
#include <gnu/libc-version.h>
#include <spdlog/spdlog.h>

#include "engine/base/detailed_error.h"
#include "engine/base/digest.h"
#include "worker/builds/bench.h"
#include "worker/builds/processor.h"
#include "worker/process/tool.h"

namespace spar {
namespace {

namespace fs = std::filesystem;

void compile(const ListedEngine& engine, const BuildOrder& order, const fs::path& checkout,
             const std::atomic<bool>& stop) {
  // It stays with the build, which may read it only when it runs. No name of a user's reaches make.
  const fs::path network = order.network.empty() ? "" : checkout / (order.network + ".nnue");
  if (!network.empty()) order.place_network(network);
  for (const Words& words : engine.build_with(network)) {
    run_tool({.file = find_program(words.front(), checkout),
              .args = {words.begin() + 1, words.end()},
              .folder = checkout},
             std::chrono::hours(1), stop);
  }
}

// The mark holds the bench count.
Build build_in(const fs::path& folder, const ListedEngine& engine, const BuildOrder& order,
               const std::atomic<bool>& stop) {
  const Descriptor turn = lock_entries(folder, stop);
  const Mirror mirror(engine.repository, folder, stop);
  const CommitFacts commit = mirror.fetch(order.commit);
  const std::string name = commit.hash + (order.network.empty() ? "" : "-" + order.network);
  const fs::path checkout = folder / name;
  const Descriptor held = hold_entry(checkout, stop);
  // The command may be one that the build makes, or an interpreter on PATH.
  const auto program = [&] {
    return Program{.file = find_program(engine.program.file, checkout),
                   .args = engine.program.args,
                   .folder = checkout / engine.program.folder};
  };

  std::int64_t bench = 0;
  if (!(std::ifstream(built_mark(checkout)) >> bench) || !fs::exists(checkout)) {
    spdlog::info("building {}@{} in {}", engine.name, order.commit, printable(checkout.string()));
    mirror.check_out(commit.hash, name);
    compile(engine, order, checkout, stop);
    bench = run_bench(program(), engine.bench, stop).nodes;
    std::ofstream(folder / "mark") << bench << '\n';
    fs::rename(folder / "mark", built_mark(checkout));
  }
  return {.program = program(),
          .bench = engine.bench.empty() ? std::nullopt : std::optional(bench),
          .commit = commit,
          .entry = checkout};
}

}  // namespace

Build build_commit(const ListedEngine& engine, const BuildOrder& order, const Cache& cache,
                   const std::atomic<bool>& stop) {
  if (!is_hash(order.commit))
    throw DetailedError(quote(order.commit) + " is not the hash of a commit");
  if (!order.network.empty() && !is_hash(order.network))
    throw DetailedError(quote(order.network) + " is not the hash of a network");
  try {
    // Machines may share a home, and a build with -march=native suits only the kind that made it.
    return build_in(
        fs::absolute(cache.folder) / fmt::format("{}-{}-{}-glibc{}", engine.name, engine.recipe(),
                                                 processor_id(), gnu_get_libc_version()),
        engine, order, stop);
  } catch (const fs::filesystem_error& error) {
    throw DetailedError(error.what());
  } catch (const InputError& error) {
    throw DetailedError(error.what());
  }
}

}  // namespace spar
