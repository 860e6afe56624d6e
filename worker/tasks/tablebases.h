#pragma once

#include <string>

#include "engine/rules/game.h"

namespace spar {

// Syzygy's tables of wins, draws and losses. Safe to share between threads.
class Tablebases {
 public:
  // Several folders have ':' between them. Throws InputError if they hold no table. Fathom keeps
  // its tables in globals and cannot load them twice, so a process has those of its first call.
  static const Tablebases& open(const std::string& folders);

  // Those of its largest table.
  [[nodiscard]] int men() const { return men_; }
  // For a board that is_in_tablebases. A win that would take over fifty moves is a draw. Throws
  // Problem if a table is missing, since the game would otherwise depend on the worker.
  [[nodiscard]] Result result_of(const Board& board) const;

 private:
  explicit Tablebases(const std::string& folders);

  std::string folders_;
  int men_ = 0;
};

}  // namespace spar
