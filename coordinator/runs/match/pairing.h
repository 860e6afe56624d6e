#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "coordinator/runs/base/head_to_head.h"
#include "coordinator/runs/base/opening_source.h"
#include "coordinator/runs/match/match.h"

namespace spar {

// Two players of a match, with their openings and their SPRT, if they have one.
class Pairing {
 public:
  // `a` and `b` are players of the config, and `index` is its place among the run's pairings.
  Pairing(const Config& config, int a, int b, int index, std::optional<Sprt> sprt);

  // A game of its pair with that number, counted from 0.
  [[nodiscard]] Fixture fixture(const OpeningSource& openings, std::int64_t pair,
                                bool swapped) const;
  // Once the SPRT has ended, its LLR stays as it was.
  void add_pair(const PlayedGame& game, const PlayedGame& swapped, std::uint64_t opening);

  // For an SPRT that could only repeat its games after so many.
  [[nodiscard]] std::optional<std::int64_t> most_pairs() const;
  [[nodiscard]] double llr() const { return llr_; }
  [[nodiscard]] Verdict verdict() const {
    return sprt_ ? sprt_->verdict(llr_) : Verdict::kUndecided;
  }
  [[nodiscard]] bool has_ended() const {
    return verdict() != Verdict::kUndecided || out_of_openings_;
  }

  [[nodiscard]] Meeting meeting() const {
    return {.a = a_, .b = b_, .evidence = tally_.evidence()};
  }
  [[nodiscard]] Strength strength() const { return tally_.strength(); }
  // "LLR +1.20 (-2.94, 2.94) Elo +3.1 ± 2.5"
  [[nodiscard]] std::string progress_text() const;
  [[nodiscard]] MatchPairing result() const;

 private:
  [[nodiscard]] bool are_openings_used_up() const;

  int a_;
  int b_;
  int index_;
  std::optional<Sprt> sprt_;
  std::optional<std::int64_t> lines_;  // The different openings, if they can be counted.
  bool is_timed_;
  HeadToHead tally_;
  std::int64_t pairs_ = 0;
  std::int64_t repeats_ = 0;  // The pairs since the last new opening.
  double llr_ = 0;
  bool out_of_openings_ = false;
};

std::vector<PlayerRating> ratings_of(std::span<const SharedPlayer> players,
                                     std::span<const Pairing> pairings);
MatchResults results_of(std::span<const SharedPlayer> players, std::span<const Pairing> pairings);

}  // namespace spar
