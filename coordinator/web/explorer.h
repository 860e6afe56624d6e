#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "coordinator/store/stored_run.h"

namespace spar {

// The table of a run of openings, a position at a time. See docs/api.md.
class Explorer {
 public:
  // Throws InputError if the run has no table.
  explicit Explorer(const StoredRun& run);
  ~Explorer() = default;
  Explorer(const Explorer&) = delete;
  Explorer(Explorer&&) = delete;
  Explorer& operator=(const Explorer&) = delete;
  Explorer& operator=(Explorer&&) = delete;

  // The board after `line`, and the moves from there. Throws InputError if it has none.
  [[nodiscard]] Json position(const std::string& line) const;

 private:
  Json table_;
  std::unique_ptr<Game> game_;
  // Entries of the table, by the line before their last turn.
  std::map<std::string, std::vector<const Json*>> entries_;
};

}  // namespace spar
