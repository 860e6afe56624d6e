#include "engine/records/book.h"

#include <unordered_set>

#include <fmt/core.h>

#include "engine/records/record_file.h"
#include "engine/records/replay.h"

namespace spar {

Book::Book(const Game& game, const InputFile& file, int plies) {
  std::unordered_set<std::uint64_t> reached;
  RecordFile records(file, game.info().knows_rules() ? Notation::kKnown : Notation::kAnyWords);
  while (auto record = records.next()) {
    if (std::ssize(record->turns) > plies) record->turns.resize(plies);
    const auto [board, moves] = replay(game, *record);
    if (board->ending().over()) {
      throw InputError(record->where,
                       fmt::format("game {} is over, so it is no opening; start_from.book_plies "
                                   "takes only the beginning of each game",
                                   record->number));
    }
    if (!reached.insert(board->symmetric_hash()).second) {
      ++duplicates_;
      continue;
    }
    starts_.push_back(static_cast<std::uint32_t>(text_.size()));
    text_ += fmt::format("{}\t{}\n", standard_position(game, record->position), moves);
    if (text_.size() > kMostBytes) {
      throw InputError(record->where,
                       fmt::format("the book's openings take more than {} MiB", kMostBytes >> 20));
    }
  }
}

Opening Book::at(std::size_t index) const {
  const std::size_t start = starts_.at(index);
  const std::size_t tab = text_.find('\t', start);
  return {.position = text_.substr(start, tab - start),
          .moves = text_.substr(tab + 1, text_.find('\n', tab) - tab - 1)};
}

}  // namespace spar
