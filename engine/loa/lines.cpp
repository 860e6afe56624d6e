#include "engine/loa/lines.h"

#include <map>

namespace spar::loa {
namespace {

// The contents of one line, with bit i for place i.
struct Contents {
  int length = 0;
  bool edge = false;
  std::array<Bits, 2> pieces{};
};

Contents decode(int digits, int length, bool edge) {
  Contents contents{.length = length, .edge = edge};
  for (int place = 0; place < length; ++place, digits /= 3) {
    for (const Side side : {kFirst, kSecond}) {
      if (digits % 3 == digit_of(side)) contents.pieces[side] |= bit(place);
    }
  }
  return contents;
}

struct Options {
  LineMoves moves;
  LineMoves captures;
  Mobility mobility;
};

// The rule of movement: as far as there are pieces on the line, over own pieces but not the
// enemy's, and onto anything but an own piece.
Options options_of(const Contents& line, Side side) {
  const Bits own = line.pieces[side];
  const Bits enemy = line.pieces[other(side)];
  const int distance = count(own | enemy);

  Options options;
  const auto tally = [&](Mobility::Kind kind) {
    options.mobility.bytes += std::uint64_t{1} << Mobility::shift(side, kind);
  };
  const auto consider = [&](int from, int to) {
    if (!has(own, from) || has(own, to)) return;
    options.moves.push_back(Move::between(from, to));
    tally(Mobility::kAll);
    if (has(enemy, to)) {
      options.captures.push_back(Move::between(from, to));
      tally(Mobility::kCaptures);
    }
    if (line.edge) {
      tally(Mobility::kAlongEdge);
    } else if (to == 0 || to == line.length - 1) {
      tally(Mobility::kToEdge);
    }
  };
  for (int low = 0, high = distance; high < line.length && distance > 0; ++low, ++high) {
    const Bits between = bit(high) - bit(low + 1);
    if ((between & enemy) != 0) continue;
    consider(low, high);
    consider(high, low);
  }
  return options;
}

}  // namespace

PatternTables::PatternTables() {
  std::map<decltype(LineMoves::lanes), std::uint16_t> known;
  const auto index_of = [&](const LineMoves& list) {
    const auto [entry, is_new] = known.try_emplace(list.lanes, lists.size());
    if (is_new) lists.push_back(list);
    return entry->second;
  };
  const auto add_patterns = [&](int first, int length, bool edge) {
    for (int digits = 0, end = power_of_3(length); digits < end; ++digits) {
      const Contents contents = decode(digits, length, edge);
      for (const Side side : {kFirst, kSecond}) {
        const Options options = options_of(contents, side);
        mobility[first + digits].bytes += options.mobility.bytes;
        moves[side][first + digits] = index_of(options.moves);
        captures[side][first + digits] = index_of(options.captures);
      }
    }
  };
  for (int length = 1; length <= 8; ++length) add_patterns(empty_pattern(length), length, false);
  add_patterns(kEmptyEdgePattern, 8, true);
}

// A global, because a function-local static would test its guard at every move.
const PatternTables kPatternTables;  // NOLINT(cert-err58-cpp)

}  // namespace spar::loa
