#pragma once

// The other task of workers: scoring positions. batch.proto describes the fields.

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "coordinator/model/config.h"

namespace spar {

struct Analysis {
  struct Position {
    std::string position;
    std::string moves;
    std::string roll;
    std::string move;
  };
  struct Variation {
    std::size_t option = 0;  // In the player's options.
    std::array<std::string, 2> values;
  };
  using Groups = std::vector<std::vector<Variation>>;
  struct Genfens {
    int count = 0;
    std::uint32_t seed = 0;
    bool is_scored = false;
    std::string words;
  };

  SharedPlayer player;
  // Many analyses share each of these.
  std::shared_ptr<const std::vector<Position>> positions =
      std::make_shared<std::vector<Position>>();
  std::shared_ptr<const Groups> groups = std::make_shared<Groups>();
  int least_change = 1;
  int largest_score = 0;
  bool lists_options = false;
  bool is_trial = false;
  std::optional<Genfens> genfens;
};

struct AnalysisResult {
  struct Change {
    int variation = 0;
    int position = 0;
    std::array<int, 2> by{};

    bool operator==(const Change&) const = default;
  };

  std::vector<int> scores;
  std::vector<int> movers;  // A Side for each position of an external game.
  std::vector<Change> changes;
  std::vector<std::string> options;
  std::vector<std::string> openings;

  // Whether it has the shape of an answer to `analysis`.
  [[nodiscard]] bool answers(const Analysis& analysis) const;
  bool operator==(const AnalysisResult&) const = default;
};

}  // namespace spar
