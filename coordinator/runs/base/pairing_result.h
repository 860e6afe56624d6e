#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "coordinator/model/summary.h"
#include "coordinator/stats/sprt.h"
#include "coordinator/views/json.h"
#include "coordinator/views/table.h"

namespace spar {

// The result with the luck of the rolls taken out.
struct LuckResult {
  double score = 0;
  double worth = 1;  // How many pairs as played each pair then counts for.
};

// The games between two players, from the side of the first.
struct PairingResult {
  std::array<std::string, 2> players;
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;
  Pairs pairs{};
  Pairs distinct_pairs{};
  std::int64_t distinct_openings = 0;
  std::optional<double> effective_pairs;  // Release 1.0.0 did not store it.
  std::map<std::string, std::int64_t> endings;
  FaultCounts faults;
  std::optional<double> first_score;  // Of whoever had the side that moves first.
  std::optional<LuckResult> luck;
  Strength strength;  // Adjusted for luck, if there is `luck`.

  [[nodiscard]] std::int64_t games() const { return 2 * total(pairs); }
  // What `strength` rests on, and the same without any adjustment for luck.
  [[nodiscard]] Evidence evidence() const;
  [[nodiscard]] Evidence raw_evidence() const;
};

void map_fields(PairingResult& result, JsonFields& field);

// "count as 120 pairs", if repeats make that fewer than were played.
std::optional<std::string> discount_text(const PairingResult& result);
// "scored 64.8%: 258 won, 2 drawn, 140 lost"; nothing if that is not known.
std::optional<std::string> first_mover_text(std::span<const PairingResult> results);
std::vector<Row> pairing_rows(const PairingResult& result, const std::optional<SprtState>& sprt);
std::string pairing_text(const PairingResult& result, const std::optional<SprtState>& sprt = {});

}  // namespace spar
