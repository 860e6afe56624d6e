#include <unordered_set>

#include <fmt/format.h>

#include "coordinator/exports/exports.h"
#include "coordinator/model/fingerprint.h"
#include "coordinator/store/stored_run.h"
#include "coordinator/views/figures.h"
#include "engine/search/score.h"

namespace spar {
namespace {

// Encodes games, and counts what it leaves out.
class TrainingWriter {
 public:
  TrainingWriter(const StoredRun& run, TrainingFormat format, bool keeps_noise)
      : game_(run.game()),
        encoder_(format, game_->info()),
        has_whole_games_(format == TrainingFormat::kViri),
        keeps_noise_(keeps_noise),
        may_repeat_(run.row().kind != "selfplay") {}

  // Valid until the next call.
  std::string_view bytes_of(const PlayedGame& played) {
    bytes_.clear();
    if (is_fault(played.ending)) {
      of_faults_ += std::ssize(played.scores);
    } else if (may_repeat_ && !seen_.insert(fingerprint(played)).second) {
      of_repeats_ += std::ssize(played.scores);
    } else if (has_whole_games_) {
      add_game(played);
    } else {
      add_positions(played);
    }
    return bytes_;
  }

  [[nodiscard]] std::string note() const {
    std::vector<std::string> parts;
    for (const auto& [count, why] :
         {std::pair(noisy_[0], "with a mate score"), std::pair(noisy_[1], "in check"),
          std::pair(noisy_[2], "before a capture or promotion"),
          std::pair(unscored_, "without a score"),
          std::pair(of_faults_, "of games that a fault ended"),
          std::pair(of_repeats_, "of repeated games")}) {
      if (count > 0) parts.push_back(fmt::format("{} {}", with_commas(count), why));
    }
    return fmt::format(
        "wrote {}{}{}{}", counted(written_, "position"),
        marked_ > 0 ? fmt::format(", {} of them without a score", with_commas(marked_)) : "",
        parts.empty() ? "" : ", and left out ", fmt::join(parts, "; "));
  }

 private:
  void add_game(const PlayedGame& played) {
    if (played.scores.empty()) return;
    replay_chosen_turns(*game_, played, [&](const Board& board, int move, std::size_t turn) {
      if (turn == 0) encoder_.append_position(board, 0, played.result, bytes_);
      TrainingEncoder::append_move(board, move, played.scores[turn], bytes_);
    });
    TrainingEncoder::end_game(bytes_);
    written_ += std::ssize(played.scores);
    marked_ += std::ranges::count(played.scores, kNoScore);
  }

  void add_positions(const PlayedGame& played) {
    replay_chosen_turns(*game_, played, [&](const Board& board, int move, std::size_t turn) {
      const int score = played.scores[turn];
      if (score == kNoScore) {
        ++unscored_;
      } else if (const auto noise = encoder_.noise_in(board, move, score); noise && !keeps_noise_) {
        ++noisy_.at(static_cast<std::size_t>(*noise));
      } else {
        encoder_.append_position(board, score, played.result, bytes_);
        ++written_;
      }
    });
  }

  std::unique_ptr<Game> game_;
  TrainingEncoder encoder_;
  bool has_whole_games_;
  bool keeps_noise_;
  bool may_repeat_;  // If not, it need not remember the games.
  std::unordered_set<std::uint64_t> seen_;
  std::string bytes_;

  // Positions.
  std::int64_t written_ = 0;
  std::int64_t marked_ = 0;              // Those of them that have no score.
  std::array<std::int64_t, 3> noisy_{};  // By Noise.
  std::int64_t unscored_ = 0;
  std::int64_t of_faults_ = 0;
  std::int64_t of_repeats_ = 0;
};

}  // namespace

std::string export_training_data(const StoredRun& run, TrainingFormat format, bool keeps_noise,
                                 const Write& write) {
  TrainingWriter writer(run, format, keeps_noise);
  run.for_each_game([&](const PlayedGame& played) { write(writer.bytes_of(played)); });
  return writer.note();
}

}  // namespace spar
