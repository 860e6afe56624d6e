#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <boost/core/noncopyable.hpp>

#include "coordinator/runs/openings/table.h"
#include "coordinator/store/stored_run.h"

namespace spar {

// The table of a run of openings, a position at a time. See docs/api.md.
class Explorer : boost::noncopyable {
 public:
  // Throws InputError if the run has no table.
  explicit Explorer(const StoredRun& run);

  // The board after `line`, and the moves from there. Throws InputError if it has none.
  [[nodiscard]] Json position(const std::string& line) const;

 private:
  OpeningTable table_;
  std::unique_ptr<Game> game_;
  // Entries of the table, by the line before their last turn.
  std::map<std::string, std::vector<const OpeningLine*>> entries_;
};

}  // namespace spar
