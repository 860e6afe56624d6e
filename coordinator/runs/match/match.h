// A match, round robin or gauntlet, with or without an SPRT; or the takes of a patch.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "coordinator/runs/base/run_kind.h"
#include "coordinator/stats/ratings.h"

namespace spar {

enum class MatchFormat : std::uint8_t { kRoundRobin, kGauntlet, kTakes };
inline constexpr std::array<std::string_view, 3> kMatchFormats = {"round_robin", "gauntlet",
                                                                  "takes"};

struct MatchSettings {
  MatchFormat format = MatchFormat::kRoundRobin;
  std::optional<std::int64_t> games;  // Of each pairing. Only an SPRT may go without.
  std::optional<Sprt> sprt;
  std::optional<bool> luck;
  std::int64_t window = 0;  // For takes: the pairs in play at once.
};

struct MatchPairing : PairingResult {
  std::optional<SprtState> sprt;
};

struct PlayerRating : Rating {
  std::string name;
};

struct MatchResults {
  std::vector<MatchPairing> pairings;
  std::vector<PlayerRating> ratings;

  // The pairing whose SPRT has accepted H1; null if none has.
  [[nodiscard]] const MatchPairing* passed() const;
  [[nodiscard]] std::optional<std::string> winner() const;
  // The first of the crosstable, unless another is level with it. If all are rated, the pairings
  // do not matter.
  [[nodiscard]] std::optional<std::string> leader() const;
};

RunKind match_kind();

// The views, in match_views.cpp, ratings_text.cpp and commit_message.cpp.
void map_fields(MatchPairing& pairing, JsonFields& field);
void map_fields(PlayerRating& rating, JsonFields& field);
void map_fields(MatchResults& results, JsonFields& field);
std::string match_headline(const Summary& summary);
std::string match_text(const Summary& summary, int top);
std::string ratings_text(const MatchResults& results);
// A block for each stage of a test, and then the bench count of the player that was tested. Each
// summary must have its setup. Throws InputError unless they are of matches.
std::string commit_message_text(std::span<const Summary> stages);

}  // namespace spar
