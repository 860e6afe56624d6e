#include "worker/process/transcript.h"

#include <algorithm>

#include "engine/base/input_error.h"

namespace spar {

void Transcript::add(char mark, std::string_view line) {
  constexpr std::size_t kHalf = 120;
  std::string& kept = ring_[added_++ % ring_.size()];
  kept.assign({mark, ' '});
  if (line.size() > 2 * kHalf) {
    kept.append(line.substr(0, kHalf)).append(" ... ");
    line.remove_prefix(line.size() - kHalf);
  }
  kept.append(line);
}

Words Transcript::lines() const {
  Words lines;
  for (std::size_t i = added_ - std::min(added_, ring_.size()); i < added_; ++i) {
    lines.push_back(printable(ring_[i % ring_.size()]));
  }
  return lines;
}

}  // namespace spar
