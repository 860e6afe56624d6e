#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <stop_token>
#include <vector>

namespace spar {

// Keeps a worker's games within its cores, when some take several. Engines think in turn, so a
// game takes the most `threads` that either player has. With N threads a game, only the first 1/N
// of the cores lease and play batches ("lead"), and the others stand by.
class CorePool {
 public:
  explicit CorePool(int cores) : cores_(cores), is_free_(cores, true) {}

  // Notes the threads of the batch that `core` was given, and says whether that core may lead it.
  bool may_lead(int core, int threads);
  // Waits until the latest batch lets `core` lead. False once `stop` is requested.
  bool stand_by(int core, const std::stop_token& stop);

  // Waits in line for `threads` cores, and returns them: the same for a `leader` each time, unless
  // games of another size have them. It takes none once `stop` is requested.
  std::vector<int> take(int leader, int threads, const std::stop_token& stop);
  void give_back(const std::vector<int>& cores);

 private:
  std::mutex mutex_;
  std::condition_variable_any changed_;
  int cores_;
  std::vector<bool> is_free_;
  int threads_ = 1;
  std::int64_t tickets_ = 0;
  std::int64_t served_ = 0;
};

}  // namespace spar
