#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "coordinator/model/games.h"

namespace spar {

// A set of game numbers, held as ranges that neither overlap nor touch.
class RangeSet {
 public:
  void add(Range range);
  void remove(Range range);

  [[nodiscard]] std::optional<Range> lowest() const;
  // The members that lie in `range`, in order.
  [[nodiscard]] std::vector<Range> within(Range range) const;

 private:
  std::map<std::int64_t, std::int64_t> first_by_end_;
};

}  // namespace spar
