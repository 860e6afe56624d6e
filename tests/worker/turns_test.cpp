#include "worker/turns.h"

#include <atomic>
#include <thread>
#include <vector>

#include "engine/random.h"
#include "tests/support/catch.h"

namespace spar {
namespace {

TEST_CASE("While games are wide only the first cores lead, and the others return for narrow ones") {
  Turns turns(5);
  CHECK(turns.may_lead(1, 2));
  CHECK_FALSE(turns.may_lead(2, 2));
  const std::stop_source stopped;
  stopped.request_stop();
  CHECK_FALSE(turns.stand_by(4, stopped.get_token()));
  const std::jthread leader([&] { turns.may_lead(0, 1); });
  CHECK(turns.stand_by(4, {}));
}

TEST_CASE("Games of mixed widths never take more cores than there are") {
  Turns turns(4);
  std::atomic<int> busy = 0;
  std::atomic<int> excesses = 0;
  std::vector<std::jthread> cores;
  cores.reserve(4);
  for (int core = 0; core < 4; ++core) {
    cores.emplace_back([&, core] {
      Random random(core);
      for (int batch = 0; batch < 200; ++batch) {
        const int width = 1 + random.below(4);
        turns.take(width, {});
        if (busy.fetch_add(width) + width > 4) ++excesses;
        std::this_thread::yield();
        busy -= width;
        turns.give_back(width);
      }
    });
  }
  cores.clear();
  CHECK(excesses == 0);
}

}  // namespace
}  // namespace spar
