#include "engine/records/book.h"

#include <fmt/core.h>

#include "engine/records/polyglot_book.h"
#include "engine/records/record_file.h"
#include "engine/records/replay.h"

namespace spar {
namespace {

void check_reading(const RecordFile& records, const Record& record, int without_new) {
  if (records.bytes_read() > Book::kMostBytesRead) {
    throw InputError(record.where, fmt::format("the book is longer than {} GiB of text",
                                               Book::kMostBytesRead >> 30));
  }
  if (without_new == Book::kMostRecordsWithoutNew) {
    throw InputError(
        record.where,
        fmt::format("{} records in a row bring no new opening; remove the repeats", without_new));
  }
}

// A line of a book may end in mate, as two in lichess's list do. With a result, it is a whole game.
void refuse_whole_game(const Record& record) {
  if (record.turns.empty() || record.result == Result::kUnfinished) return;
  throw InputError(record.where,
                   fmt::format("game {} is over, so it is no opening; start_from.book_plies takes "
                               "only the beginning of each game",
                               record.number));
}

}  // namespace

Book::Book(const Game& game, const InputFile& file, int plies) {
  const Location where{file.path.string()};
  Reached reached;
  if (is_polyglot_book(file.path)) {
    for_each_polyglot_line(game, file, plies,
                           [&](const OpenedGame& opened) { offer("", opened, where, reached); });
  } else {
    read_records(game, file, plies, reached);
  }
  if (!starts_.empty()) return;
  throw InputError(where,
                   "every game is over, so the book has no opening; "
                   "start_from.book_plies takes only the beginning of each game");
}

void Book::read_records(const Game& game, const InputFile& file, int plies, Reached& reached) {
  RecordFile records(file, game.info().has_rules ? Notation::kKnown : Notation::kAnyWords);
  int without_new = 0;
  std::string other_variant;
  while (const auto record = records.next()) {
    // Longer games often share their first `plies`, so they do not count as repeats.
    if (std::ssize(record->turns) <= plies) ++without_new;
    if (is_of_another_game(*record, game.info())) {
      ++of_other_games_;
      other_variant = record->variant;
    } else {
      const OpenedGame opened = replay_opening(game, *record, plies);
      if (opened.board->ending().over() && plies == kMostPlies) refuse_whole_game(*record);
      if (offer(standard_position(game, record->position), opened, record->where, reached))
        without_new = 0;
    }
    check_reading(records, *record, without_new);
  }
  if (!starts_.empty() || finished_ > 0) return;
  throw InputError({file.path.string()},
                   fmt::format("every game has the Variant tag of another game than {}{}",
                               game.info().name, advice_on(other_variant)));
}

bool Book::offer(const std::string& position, const OpenedGame& opened, const Location& where,
                 Reached& reached) {
  const bool is_over = opened.board->ending().over();
  if (is_over || !reached.insert(opened.board->symmetric_hash()).second) {
    ++(is_over ? finished_ : duplicates_);
    return false;
  }
  starts_.push_back(static_cast<std::uint32_t>(text_.size()));
  text_ += fmt::format("{}\t{}\n", position, opened.moves);
  if (text_.size() > kMostBytes) {
    throw InputError(where,
                     fmt::format("the book's openings take more than {} MiB", kMostBytes >> 20));
  }
  return true;
}

Opening Book::at(std::size_t index) const {
  const std::size_t start = starts_.at(index);
  const std::size_t tab = text_.find('\t', start);
  return {.position = text_.substr(start, tab - start),
          .moves = text_.substr(tab + 1, text_.find('\n', tab) - tab - 1)};
}

}  // namespace spar
