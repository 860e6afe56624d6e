#include "engine/records/opening_names.h"

#include <fmt/core.h>

#include "engine/records/record_file.h"
#include "engine/records/replay.h"
#include "engine/rules/opening_tree.h"

namespace spar {

OpeningNames read_opening_names(const Game& game, std::span<const InputFile> files) {
  constexpr std::size_t kLongestName = 200;
  constexpr int kMostNames = 100'000;
  OpeningNames names;
  int count = 0;
  for (const InputFile& file : files) {
    RecordFile list(file);
    while (const auto record = list.next()) {
      if (record->name.empty()) {
        throw InputError(record->where,
                         "this opening has no name; give a list with the columns eco, name and "
                         "pgn, as lichess publishes");
      }
      if (record->eco.size() + record->name.size() > kLongestName)
        throw InputError(record->where, fmt::format("a name has at most {} bytes", kLongestName));
      if (++count > kMostNames)
        throw InputError(record->where, fmt::format("there are more than {} names", kMostNames));
      names.try_emplace(position_key(*replay_opening(game, *record, kMostPlies).board),
                        printable(record->eco), printable(record->name));
    }
  }
  return names;
}

}  // namespace spar
