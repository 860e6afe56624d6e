#include "coordinator/runs/base/prepare_start.h"

#include <mutex>
#include <tuple>

#include <fmt/core.h>

#include "engine/base/digest.h"
#include "engine/records/book.h"

namespace spar {
namespace {

// Submitted runs often carry the same book. It is parsed once, for as long as any run has it.
std::shared_ptr<const Book> shared_book(const Config& config, const Game& game,
                                        const InputFile& file) {
  const int plies = config.start_from.book_plies;
  if (!file.bytes) return std::make_shared<Book>(game, file, plies);

  struct Entry {
    std::mutex parsing;
    std::weak_ptr<const Book> book;
  };
  const std::tuple key(digest_of_bytes(*file.bytes), file.path.filename(), config.game,
                       config.rules, plies);
  static std::mutex mutex;
  static std::map<std::remove_const_t<decltype(key)>, Entry> entries;
  std::unique_lock lock(mutex);
  Entry& entry = entries[key];
  lock.unlock();

  const std::scoped_lock parsing(entry.parsing);
  std::shared_ptr<const Book> book = entry.book.lock();
  if (!book) entry.book = book = std::make_shared<Book>(game, file, plies);
  return book;
}

}  // namespace

void prepare_start(Config& config) {
  const auto game = make_game(*config.game, config.rules);
  StartFrom& start = config.start_from;
  if (start.book_file) {
    if (!start.book) start.book = shared_book(config, *game, *start.book_file);
    start.book_digest = digest_of_bytes(start.book->text());
    start.book_file->bytes.reset();
  }
  const Opening sample{
      .position = start.position, .moves = start.moves, .random_plies = start.random_plies};
  if (const Ending ending = open_game(*game, sample).board->ending(); ending.over()) {
    throw InputError(
        start.where,
        fmt::format("the game is over (by {}) before the players take over", ending.cause));
  }
}

}  // namespace spar
