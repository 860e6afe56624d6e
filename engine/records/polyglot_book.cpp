#include "engine/records/polyglot_book.h"

#include <algorithm>
#include <array>
#include <span>
#include <tuple>
#include <unordered_map>
#include <utility>

#include <boost/endian/buffers.hpp>
#include <fmt/core.h>

#include "engine/base/input_error.h"
#include "engine/base/unpacker.h"
#include "engine/base/words.h"
#include "engine/games/chess/polyglot.h"
#include "engine/rules/turn.h"

namespace spar {
namespace {

struct EntryBytes {
  boost::endian::big_uint64_buf_t key;
  boost::endian::big_uint16_buf_t move;
  boost::endian::big_uint16_buf_t weight;
  boost::endian::big_uint32_buf_t learn;
};
using RawEntry = std::array<char, sizeof(EntryBytes)>;

// Those that may be played: a weight of 0 switches a move off.
std::vector<PolyglotEntry> read_polyglot_entries(const InputFile& file) {
  constexpr std::size_t kMostBytes = 256 << 20;
  Unpacker unpacker(file);
  unpacker.require_one_file();
  const Location where{unpacker.name()};
  std::vector<PolyglotEntry> entries;
  std::uint64_t last_key = 0;
  std::size_t bytes = 0;
  for (std::string block; !(block = unpacker.read(1 << 16)).empty();) {
    if (bytes += block.size(); bytes > kMostBytes)
      throw InputError(where, fmt::format("a Polyglot book has at most {} MiB", kMostBytes >> 20));
    for (std::size_t at = 0; at < block.size(); at += sizeof(RawEntry)) {
      RawEntry raw{};
      if (block.copy(raw.data(), raw.size(), at) < raw.size())
        throw InputError(where, "this is no Polyglot book, or it is cut short");
      const auto [key, move, weight, learn] = std::bit_cast<EntryBytes>(raw);
      if (key.value() < std::exchange(last_key, key.value()))
        throw InputError(where, "this is no Polyglot book: its entries are not sorted");
      if (weight.value() > 0) entries.push_back({key.value(), move.value(), weight.value()});
    }
  }
  return entries;
}

// The positions that a book's moves lead to, breadth first.
class PolyglotWalk {
 public:
  // The side that is `left_out` makes any move that leads back into the book.
  PolyglotWalk(const Game& game, std::span<const PolyglotEntry> entries, int plies,
               std::optional<Side> left_out)
      : start_(game.board("")), entries_(entries), left_out_(left_out) {
    places_.push_back({.key = chess::polyglot_key(*start_)});
    plies_to_[places_[0].key] = 0;
    for (std::size_t place = 0; place < places_.size(); ++place) {
      if (places_[place].ply < plies) follow_moves(place);
    }
  }

  [[nodiscard]] bool has_moves_of(Side side) const { return has_moves_[side]; }

  void for_each_line(const std::function<void(const OpenedGame&)>& visit) const {
    for (std::size_t place = 0; place < places_.size(); ++place) {
      if (places_[place].is_end) visit(open(place));
    }
  }

 private:
  struct Place {
    std::uint64_t key = 0;
    std::size_t parent = 0;
    int move = 0;
    int ply = 0;
    bool is_end = true;
  };

  [[nodiscard]] OpenedGame open(std::size_t place) const {
    std::vector<int> moves;
    for (; place != 0; place = places_[place].parent) moves.push_back(places_[place].move);
    OpenedGame opened{.board = start_->clone()};
    for (; !moves.empty(); moves.pop_back())
      play_and_write(*opened.board, moves.back(), opened.moves);
    return opened;
  }

  [[nodiscard]] auto entries_of(std::uint64_t key) const {
    return std::ranges::equal_range(entries_, key, {}, &PolyglotEntry::key);
  }

  void follow_moves(std::size_t place) {
    const auto listed = entries_of(places_[place].key);
    if (listed.empty() && !left_out_) return;
    const auto board = open(place).board;
    const int ply = places_[place].ply + 1;
    for (int move = 0; move < board->legal_count(); ++move) {
      const bool is_listed =
          std::ranges::count(listed, chess::polyglot_move(*board, move), &PolyglotEntry::move) > 0;
      if (!is_listed && board->mover() != left_out_) continue;
      const std::uint64_t key = chess::polyglot_key_after(*board, move);
      if (!is_listed && entries_of(key).empty()) continue;
      has_moves_[board->mover()] = true;
      const auto [known, is_new] = plies_to_.try_emplace(key, ply);
      if (is_new) places_.push_back({.key = key, .parent = place, .move = move, .ply = ply});
      // A move back to an earlier position takes the line no further.
      if (known->second == ply) places_[place].is_end = false;
    }
  }

  std::unique_ptr<Board> start_;
  std::span<const PolyglotEntry> entries_;
  std::optional<Side> left_out_;
  std::vector<Place> places_;
  std::unordered_map<std::uint64_t, int> plies_to_;
  std::array<bool, 2> has_moves_{};
};

}  // namespace

std::string polyglot_bytes(std::vector<PolyglotEntry> entries) {
  std::ranges::sort(entries, {}, [](const PolyglotEntry& entry) {
    return std::tuple(entry.key, -entry.weight, entry.move);
  });
  std::string bytes;
  for (const PolyglotEntry& entry : entries) {
    EntryBytes fields{};
    fields.key = entry.key;
    fields.move = entry.move;
    fields.weight = entry.weight;
    const auto raw = std::bit_cast<RawEntry>(fields);
    bytes.append(raw.data(), raw.size());
  }
  return bytes;
}

bool is_polyglot_book(const std::filesystem::path& file) {
  const std::filesystem::path name = lower_case(file.filename().string());
  return (is_named_as_compressed(name) ? name.stem() : name).extension() == ".bin";
}

void for_each_polyglot_line(const Game& game, const InputFile& file, int plies,
                            const std::function<void(const OpenedGame&)>& visit) {
  const Location where{file.path.string()};
  if (!game.info().is_chess) {
    throw InputError(where, fmt::format("a .bin is a Polyglot book, which is for chess and not {}",
                                        game.info().name));
  }
  const std::vector<PolyglotEntry> entries = read_polyglot_entries(file);
  // A repertoire has the moves of one side only.
  const PolyglotWalk first_moves(game, entries, 2, std::nullopt);
  std::optional<Side> left_out;
  for (const Side side : {kSecond, kFirst}) {
    if (!first_moves.has_moves_of(side)) left_out = side;
  }
  const PolyglotWalk walk(game, entries, plies, left_out);
  if (plies > 0 && !walk.has_moves_of(kFirst))
    throw InputError(where, "this Polyglot book has no move from the start position");
  walk.for_each_line(visit);
}

}  // namespace spar
