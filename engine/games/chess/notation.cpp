#include <optional>

#include <fmt/core.h>

#include "engine/base/input_error.h"
#include "engine/base/words.h"
#include "engine/games/chess/rules.h"
#include "engine/rules/castling.h"
#include "engine/rules/diagram.h"

namespace spar::chess {
namespace {

// What the text of a move says.
struct MovePattern {
  Bits origins = ~Bits{0};
  int to = 0;
  Kind promotion = kPawn;
};

std::optional<Kind> piece_named(char letter) {
  const std::size_t kind = kLetters.find(letter);
  if (kind == std::string_view::npos) return std::nullopt;
  return static_cast<Kind>(kind);
}

// As O-O, as the king's move onto its rook, or as its move by several squares to where it ends.
bool names_castling(const State& state, Move move, std::string_view lower) {
  if (const auto step = castling_step(lower)) return (*step > 0) == (move.to > move.from);
  if (lower.size() != 4 || parse_square(lower.substr(0, 2)) != move.from) return false;
  const auto to = parse_square(lower.substr(2));
  return to == state.castling_rook(move) ||
         (to == Castled::of(move.from, move.to).king && !has(neighbours(bit(move.from)), *to));
}

std::optional<MovePattern> read_castling(const State& state, const Moves& legal,
                                         std::string_view lower) {
  if ((state.castling & state.sides[state.mover]) != 0) {
    for (const Move move : legal) {
      if (state.castles(move) && names_castling(state, move, lower))
        return MovePattern{.origins = bit(move.from), .to = move.to};
    }
  }
  return castling_step(lower) ? std::optional(MovePattern{.origins = 0}) : std::nullopt;
}

// What stands before the target: a square, or a piece's letter and as much of its square as needed.
std::optional<Bits> read_origins(const State& state, std::string_view text, int to) {
  if (const auto from = parse_square(lower_case(text)); from && !piece_named(text[0]))
    return bit(*from);
  const auto kind = text.empty() ? std::nullopt : piece_named(text[0]);
  if (kind) text.remove_prefix(1);
  if (text.size() > 2) return std::nullopt;
  Bits origins = state.kinds[kind.value_or(kPawn)];
  if (!kind && text.empty()) origins &= kFileA << file_of(to);
  for (const char c : lower_case(text)) {
    if (line_named(c) == 0) return std::nullopt;
    origins &= line_named(c);
  }
  return origins;
}

std::optional<MovePattern> read_squares(const State& state, std::string_view text) {
  if (text.ends_with("e.p.")) text.remove_suffix(4);
  if (text.ends_with("ep")) text.remove_suffix(2);

  MovePattern pattern;
  if (text.size() > 2 && !is_digit(text.back())) {
    pattern.promotion = piece_named(letter_for(kFirst, text.back())).value_or(kPawn);
    if (pattern.promotion == kPawn) return std::nullopt;
    text.remove_suffix(text[text.size() - 2] == '=' ? 2 : 1);
  }
  const auto to =
      text.size() < 2 ? std::nullopt : parse_square(lower_case(text.substr(text.size() - 2)));
  if (!to) return std::nullopt;
  text.remove_suffix(2);
  if (!text.empty() && std::string_view("xX-:").find(text.back()) != std::string_view::npos)
    text.remove_suffix(1);
  const auto origins = read_origins(state, text, *to);
  if (!origins) return std::nullopt;
  pattern.origins = *origins;
  pattern.to = *to;
  return pattern;
}

std::optional<MovePattern> read_pattern(const State& state, const Moves& legal,
                                        std::string_view text) {
  text = text.substr(0, text.find_last_not_of("+#!?") + 1);
  const auto castling = read_castling(state, legal, lower_case(text));
  return castling ? castling : read_squares(state, text);
}

// Coordinates may be all capitals, and then a B is the file.
bool is_in_capitals(std::string_view text) {
  return text.size() > 1 && is_digit(text[1]) &&
         text.find_first_of("abcdefgh") == std::string_view::npos;
}

Moves matches(const Moves& legal, const MovePattern& pattern) {
  Moves found;
  for (const Move move : legal) {
    if (move.to == pattern.to && has(pattern.origins, move.from) &&
        move.promotion == pattern.promotion) {
      found.push_back(move);
    }
  }
  return found;
}

// The file, rank or square that tells a piece from the others of its kind that could make the move.
std::string disambiguation(const State& state, Move move) {
  const MoveGenerator generator(state);
  Bits rivals = 0;
  for (const int from :
       SquaresOf(state.pieces(state.mover, state.kind_at(move.from)) ^ bit(move.from))) {
    if (has(generator.targets(from), move.to)) rivals |= bit(from);
  }
  std::string square = square_text(move.from);
  if (rivals == 0) return "";
  if ((rivals & (kFileA << file_of(move.from))) == 0) return square.substr(0, 1);
  if ((rivals & (kRank1 << (8 * rank_of(move.from)))) == 0) return square.substr(1);
  return square;
}

}  // namespace

std::string Rules::move_text(const State& /*state*/, Move move) {
  std::string text = square_text(move.from) + square_text(move.to);
  if (move.promotion != kPawn) text += letter_for(kSecond, kLetters[move.promotion]);
  return text;
}

std::string Rules::pgn_text(const State& state, Move move) {
  const Kind kind = state.kind_at(move.from);
  std::string text;
  if (state.castles(move)) {
    text = move.to > move.from ? "O-O" : "O-O-O";
  } else {
    if (kind != kPawn) text = kLetters[kind] + disambiguation(state, move);
    if (kind == kPawn && state.captures(move)) text += square_text(move.from)[0];
    if (state.captures(move)) text += 'x';
    text += square_text(move.to);
    if (move.promotion != kPawn) text.append("=").push_back(kLetters[move.promotion]);
  }
  if (const State next = play(state, move); next.checkers() != 0)
    text += ending(next).over() ? '#' : '+';
  return text;
}

std::string_view Rules::objection(const State& state, const Moves& /*legal*/, int from, int to) {
  const Kind kind = state.kind_at(from);
  const Bits empty = ~state.occupied();
  const Bits step = ahead(state.mover, bit(from)) & empty;
  const Bits leap = rank_for(state.mover, from) == 1 ? ahead(state.mover, step) & empty : 0;
  const Bits reach = kind == kPawn ? step | leap | (pawn_attacks(state.mover, bit(from)) & ~empty)
                                   : attacks_of(kind, from, state.occupied());
  return has(reach & ~state.sides[state.mover], to) ? check_objection(state.checkers() != 0) : "";
}

Move Rules::parse_move(const State& state, const Moves& legal, std::string_view text) {
  if (text == "--" || text == "Z0" || text == "0000" || text == "@@@@")
    throw InputError(fmt::format("the null move {} is not a move of chess", quote(text)));
  const auto pattern =
      read_pattern(state, legal, is_in_capitals(text) ? lower_case(text) : std::string(text));
  if (!pattern)
    throw InputError(fmt::format("{} is not a move; write e2e4, Nf3 or O-O", quote(text)));
  const Moves found = matches(legal, *pattern);
  if (found.empty()) {
    throw InputError(fmt::format("illegal move {} in {}", quote(text), position_text(state)));
  }
  if (found.size() > 1) {
    throw InputError(fmt::format("ambiguous move {}: it could be {} or {}", quote(text),
                                 pgn_text(state, found[0]), pgn_text(state, found[1])));
  }
  return found[0];
}

std::optional<Move> Rules::plain_move(const State& state, std::string_view text) {
  const auto pattern = is_in_capitals(text) ? std::nullopt : read_squares(state, text);
  if (!pattern || pattern->promotion == kKing) return std::nullopt;
  const MoveGenerator generator(state);
  const Bits in_sight =
      attacks_of(kQueen, pattern->to, state.occupied()) | attacks_of(kKnight, pattern->to, 0);
  Bits origins = 0;
  for (const int from : SquaresOf(pattern->origins & state.sides[state.mover] & in_sight)) {
    if (has(generator.targets(from), pattern->to)) origins |= bit(from);
  }
  if (count(origins) != 1) return std::nullopt;
  const Move move = Move::of(std::countr_zero(origins), pattern->to, pattern->promotion);
  const bool promotes = (origins & state.kinds[kPawn]) != 0 && has(kRank1 | kRank8, move.to);
  if (promotes != (move.promotion != kPawn) || state.castles(move)) return std::nullopt;
  return move;
}

}  // namespace spar::chess
