// The terms of a position, and the network's inputs. `add(term, count)` is given each term, and
// keeps the counts in `add.terms`.
#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/games/loa/contact_terms.h"
#include "engine/games/loa/evaluation.h"
#include "engine/games/loa/network_inputs.h"
#include "engine/games/loa/shape.h"
#include "engine/games/loa/state.h"

namespace spar::loa {

struct Counts {
  TermValues terms{};

  void operator()(int term, int value) { terms[term] = static_cast<std::uint8_t>(value); }
};

// What follows from one side's pieces.
struct Force {
  Shape shape;
  ShapeInputs inputs{};

  static Force of(Bits pieces, auto& add) {
    const Shape shape = Shape::of(pieces, add);
    return {shape, shape_inputs(shape, add.terms)};
  }
};

// What follows from both. Making it adds those terms.
class Contact {
 public:
  Contact(const State& state, const Force& own, const Force& enemy, auto& add_own, auto& add_enemy)
      : ours_(Reach::of(state, own.shape, state.enemy)),
        theirs_(Reach::of(state, enemy.shape, state.own)),
        state_(&state),
        own_(&own),
        enemy_(&enemy) {
    contact_terms<true>(own.shape, ours_, enemy.shape, theirs_.defended, add_own);
    // NOLINTNEXTLINE(*-suspicious-call-argument): the same, as the enemy sees it.
    contact_terms<false>(enemy.shape, theirs_, own.shape, ours_.defended, add_enemy);
    add_enemy(kThreat, winning_move(state, enemy.shape, theirs_, state.own) != kPass ? 1 : 0);
  }

  [[nodiscard]] Inputs inputs(const TermValues& own_terms, const TermValues& enemy_terms) const {
    Inputs all;
    auto* next = all.begin();
    const auto append = [&](const auto& part) { next = std::ranges::copy(part, next).out; };
    append(own_->inputs);
    append(contact_inputs(*state_, own_->shape, ours_, enemy_->shape, theirs_, own_terms));
    append(enemy_->inputs);
    append(contact_inputs(*state_, enemy_->shape, theirs_, own_->shape, ours_, enemy_terms));
    return all;
  }

  [[nodiscard]] Evaluation evaluation(int value) const {
    return {.state = state_,
            .own = &own_->shape,
            .enemy = &enemy_->shape,
            .ours = ours_,
            .defended = theirs_.defended,
            .value = value};
  }

 private:
  Reach ours_;
  Reach theirs_;
  const State* state_;
  const Force* own_;
  const Force* enemy_;
};

// All the terms of a position, without weights or the cache.
struct Census {
  Counts own_counts;
  Counts enemy_counts;
  Force own;
  Force enemy;
  Contact contact;

  explicit Census(const State& state)
      : own(Force::of(state.own, own_counts)),
        enemy(Force::of(state.enemy, enemy_counts)),
        contact(state, own, enemy, own_counts, enemy_counts) {}

  [[nodiscard]] Inputs inputs() const {
    return contact.inputs(own_counts.terms, enemy_counts.terms);
  }
};

}  // namespace spar::loa
