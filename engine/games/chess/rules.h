// Chess and Chess960, by the Laws of FIDE. A draw that a player could claim ends the game at once.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/base/random.h"
#include "engine/games/chess/moves.h"
#include "engine/rules/rules.h"

namespace spar::chess {

class Rules {
 public:
  using State = chess::State;
  using Move = chess::Move;
  using Moves = chess::Moves;

  explicit Rules(const RuleValues& values)
      : draws_{.repetitions = std::stoi(values.at("repetitions")),
               .max_plies = max_plies_of(values)},
        most_quiet_plies_(2 * std::stoi(values.at("quiet_moves"))) {
    // Only Chess960 has this option.
    if (values.contains("double"))
      starts_ = values.at("double") == "true" ? kBackRanks * kBackRanks : kBackRanks;
  }

  [[nodiscard]] State start() const;
  [[nodiscard]] int start_count() const { return starts_; }
  [[nodiscard]] State numbered_start(int number) const;
  static Die die() { return kNoDie; }
  [[nodiscard]] DrawRules draw_rules() const { return draws_; }

  static std::uint64_t hash(const State& state) {
    return hash_words(state.sides, state.kinds,
                      std::array<Bits, 2>{state.castling | state.en_passant, state.mover});
  }

  static Ending ending(const State& state) {
    if (has_plain_step(state) || MoveGenerator(state).can_move()) return {};
    if (state.checkers() == 0) return {.result = Result::kDraw, .cause = "stalemate"};
    return {.result = win_for(other(state.mover)), .cause = "checkmate"};
  }

  [[nodiscard]] std::string_view called_draw(const State& state) const {
    if (state.quiet_plies >= most_quiet_plies_) return "quiet_moves";
    const Bits others = state.occupied() & ~state.kinds[kKing];
    const bool lone_knight = others == state.kinds[kKnight] && count(others) == 1;
    const bool like_bishops =
        others == state.kinds[kBishop] && ((others & kDark) == 0 || (others & ~kDark) == 0);
    return lone_knight || like_bishops ? "insufficient_material" : "";
  }

  static void legal_moves(const State& state, int /*face*/, Moves& moves) {
    MoveGenerator(state).append_to(moves);
  }

  static State play(const State& state, Move move) {
    const Side mover = state.mover;
    const Kind kind = state.kind_at(move.from);
    const Bits from = bit(move.from);
    Bits to = bit(move.to);

    State next = state;
    next.quiet_plies = kind == kPawn ? 0 : state.quiet_plies + 1;
    if (state.captures(move)) {
      next.toggle(other(mover), state.kind_at(move.to),
                  to == state.en_passant ? ahead(other(mover), to) : to);
      next.quiet_plies = 0;
    } else if (state.castles(move)) {
      const Castled goal = Castled::of(move.from, move.to);
      next.toggle(mover, kRook, bit(state.castling_rook(move)) ^ bit(goal.rook));
      to = bit(goal.king);
    }
    next.toggle(mover, kind, from);
    next.toggle(mover, move.promotion != kPawn ? static_cast<Kind>(move.promotion) : kind, to);
    next.castling &= ~(from | to | (kind == kKing ? home_rank(mover) : 0));
    next.move_number += mover;
    next.mover = other(mover);

    const Bits en_passant = state.square_passed_by(move);
    next.en_passant = next.en_passant_capturers(en_passant) != 0 ? en_passant : 0;
    return next;
  }

  // FEN. It names an en passant square only if the capture is legal, so equal positions read alike.
  // Chess960 writes castling rights as Shredder-FEN does, and also reads those of X-FEN.
  static std::string position_text(const State& state);
  [[nodiscard]] State parse_position(std::string_view text) const;

  // Coordinates, as in UCI: "e2e4", "e1g1", "a7a8q". Chess960 castles as "e1h1".
  static std::string_view objection(const State& state, const Moves& legal, int from, int to);
  static std::string move_text(const State& state, Move move);
  // Standard algebraic notation.
  static std::string pgn_text(const State& state, Move move);
  // Reads both, and castling in either game's coordinates.
  static Move parse_move(const State& state, const Moves& legal, std::string_view text);
  // The same without a list of moves. Nothing for castling, or where parse_move would throw.
  static std::optional<Move> plain_move(const State& state, std::string_view text);

 private:
  static constexpr int kBackRanks = 960;

  DrawRules draws_;
  int most_quiet_plies_;
  int starts_ = 1;
};

}  // namespace spar::chess
