#include "worker/core_pool.h"

#include <array>
#include <atomic>
#include <thread>
#include <vector>

#include "engine/base/random.h"
#include "tests/support/catch.h"

namespace spar {
namespace {

TEST_CASE("While games are wide only the first cores lead, and the others return for narrow ones") {
  CorePool pool(5);
  CHECK(pool.may_lead(1, 2));
  CHECK_FALSE(pool.may_lead(2, 2));
  const std::stop_source stopped;
  stopped.request_stop();
  CHECK_FALSE(pool.stand_by(4, stopped.get_token()));
  const std::jthread leader([&] { pool.may_lead(0, 1); });
  CHECK(pool.stand_by(4, {}));
}

TEST_CASE("Games of mixed widths never share a core") {
  CorePool pool(4);
  std::array<std::atomic<int>, 4> busy{};
  std::atomic<int> excesses = 0;
  std::vector<std::jthread> cores;
  cores.reserve(4);
  for (int core = 0; core < 4; ++core) {
    cores.emplace_back([&, core] {
      Random random(core);
      for (int batch = 0; batch < 200; ++batch) {
        const int threads = 1 + random.below(4);
        const std::vector<int> taken = pool.take(core, threads, {});
        if (std::ssize(taken) != threads) ++excesses;
        for (const int each : taken) excesses += busy.at(each)++;
        std::this_thread::yield();
        for (const int each : taken) --busy.at(each);
        pool.give_back(taken);
      }
    });
  }
  cores.clear();
  CHECK(excesses == 0);
}

}  // namespace
}  // namespace spar
