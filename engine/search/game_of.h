#pragma once

#include <algorithm>
#include <memory>

#include "engine/base/instruction_set.h"
#include "engine/rules/board_of.h"
#include "engine/search/dice_search.h"
#include "engine/search/evaluator.h"
#include "engine/search/search.h"

namespace spar {

// Erases the types of one game. Its GameInfo::make is GameOf<...>::make.
template <Rules R, Evaluator<R> K>
class GameOf final : public Game {
 public:
  static std::unique_ptr<Game> make(const GameInfo& info, const RuleValues& values) {
    return std::make_unique<GameOf>(info, R(values));
  }

  GameOf(const GameInfo& info, const R& rules) : info_(&info), rules_(rules) {}

  [[nodiscard]] const GameInfo& info() const override { return *info_; }

  [[nodiscard]] std::unique_ptr<Board> board(std::string_view position) const override {
    return std::make_unique<BoardOf<R>>(
        rules_, position.empty() ? rules_.start() : rules_.parse_position(position));
  }

  [[nodiscard]] int start_count() const override {
    if constexpr (requires { &R::start_count; }) return rules_.start_count();
    return 1;
  }

  [[nodiscard]] std::string numbered_start(int number) const override {
    if constexpr (requires { &R::start_count; }) {
      if (start_count() > 1) return rules_.position_text(rules_.numbered_start(number));
    }
    return "";
  }

  [[nodiscard]] std::unique_ptr<Engine> engine(const BuiltIn& setting, const Limit& limit,
                                               Now now) const override {
    return with_instruction_set([&]<class Set>(Set /*set*/) -> std::unique_ptr<Engine> {
      if constexpr (DiceRules<R>) {
        if (rules_.die().size() > 1)
          return std::make_unique<DiceSearch<R, K, Set>>(rules_, setting, limit, now);
      }
      return std::make_unique<Search<R, K, Set>>(rules_, setting, limit, now);
    });
  }

  [[nodiscard]] std::string_view instruction_set() const override {
    return with_instruction_set([]<class Set>(Set /*set*/) { return Set::kName; });
  }

  [[nodiscard]] bool heeds(SearchConstant constant) const override {
    if (constant >= kFirstWithoutDie && has_die()) return false;
    if (constant == kForcedExtension) return HasForcedTurns<K, typename R::State>;
    return constant != kLazyMargin || LazyEvaluator<K, R>;
  }

  void count_terms(const Board& board, std::span<double> terms) const override {
    std::ranges::fill(terms, 0);
    K::count_terms(board_as<R>(board).state(), TermCounts{terms});
  }

  [[nodiscard]] bool is_quiet(const Board& any_board, int move) const override {
    const auto& board = board_as<R>(any_board);
    if (is_forced<K>(board.state())) return false;
    typename R::Moves forcing;
    K::forcing_moves(board.state(), forcing);
    return std::ranges::find(forcing, board.moves()[move]) == forcing.end();
  }

 private:
  const GameInfo* info_;
  R rules_;
};

}  // namespace spar
