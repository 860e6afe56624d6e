#include "coordinator/runs/tune/positions_file.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "coordinator/views/figures.h"
#include "engine/base/digest.h"
#include "engine/records/labelled_lines.h"
#include "engine/records/record_file.h"
#include "engine/records/replay.h"

namespace spar {
namespace {

constexpr std::size_t kMostGibibytes = 16;

// Bottom-k sampling: it keeps the records whose numbers have the lowest hashes.
class Reservoir {
 public:
  // If not, the record need not even be replayed.
  [[nodiscard]] bool wants(std::int64_t number) const { return derive(0, number) < bar_; }

  void add(std::int64_t number, Samples samples) {
    size_ += std::ssize(samples);
    if (!samples.empty()) records_[derive(0, number)] = std::move(samples);
    while (size_ > kMostPositions) {
      const auto last = records_.extract(std::prev(records_.end()));
      size_ -= std::ssize(last.mapped());
      bar_ = last.key();
    }
  }

  Samples take() {
    Samples all;
    for (auto& [hash, samples] : records_) std::ranges::move(samples, std::back_inserter(all));
    return all;
  }

 private:
  std::map<std::uint64_t, Samples> records_;
  std::int64_t size_ = 0;
  std::uint64_t bar_ = std::numeric_limits<std::uint64_t>::max();
};

void check_length(std::size_t bytes, const Location& where) {
  if (bytes > kMostGibibytes << 30)
    throw InputError(where, fmt::format("the file is longer than {} GiB of text", kMostGibibytes));
}

Samples samples_of_line(const Game& game, const LabelledRecord& line, std::int64_t number) {
  // Lines that stand near each other are often of one game.
  constexpr int kLinesInAGroup = 128;
  const auto [board, moves] = replay(game, line.record);
  if (board->ending().over()) return {};
  const Die die = board->die();
  return {{.position = {.position = standard_position(game, line.record.position),
                        .moves = moves,
                        .roll = std::string(die[derive(1, number) % die.size()].name)},
           .label = {.mover = board->mover(),
                     .result = board->mover() == kFirst ? line.result : 1 - line.result,
                     .group = derive(2, number / kLinesInAGroup)}}};
}

Samples samples_of_record(const Game& game, const Record& record, std::int64_t number) {
  constexpr int kBookPlies = 8;
  PlayedGame played{.number = number, .result = record.result};
  played.moves = replay_opening(game, record, kMostPlies).moves;
  played.position = standard_position(game, record.position);
  played.opening_plies = played.position.empty() ? kBookPlies : 0;
  Samples samples = sample_game(game, played, kMostSamplesOfAGame);
  for (Sample& sample : samples) sample.label.group = derive(2, number / 2);
  return samples;
}

Samples read_lines(const Game& game, const TextFile& file, LabelledLines lines) {
  Reservoir reservoir;
  for (std::int64_t number = 0; const auto line = lines.next(); ++number) {
    if (reservoir.wants(number)) reservoir.add(number, samples_of_line(game, *line, number));
    check_length(file.bytes_read(), file.where());
  }
  return reservoir.take();
}

// As in a table of openings, a game that cannot be read does not stop the rest.
Samples read_games(const Game& game, RecordFile records) {
  Reservoir reservoir;
  std::int64_t flaws = 0;
  std::optional<BadRecord> first_flaw;
  for (std::int64_t number = 0;; ++number) {
    try {
      const std::optional<Record> record = records.next();
      if (!record) break;
      check_length(records.bytes_read(), record->where);
      if (record->result != Result::kUnfinished && reservoir.wants(number))
        reservoir.add(number, samples_of_record(game, *record, number));
    } catch (const BadRecord& flaw) {
      check_length(records.bytes_read(), flaw.flaw().where);
      if (flaws++ == 0) first_flaw = flaw;
    }
  }
  Samples samples = reservoir.take();
  if (first_flaw && samples.empty()) throw BadRecord(*first_flaw);
  if (first_flaw) {
    spdlog::warn("left out {} that cannot be read; the first is {}", counted(flaws, "game"),
                 first_flaw->what());
  }
  return samples;
}

}  // namespace

Samples read_positions_file(const Game& game, const InputFile& file) {
  const Notation notation = game.info().has_rules ? Notation::kKnown : Notation::kAnyWords;
  auto text = std::make_unique<TextFile>(file, TextFile::Archive::kManyFiles);
  const auto lines = LabelledLines::open(*text, notation);
  Samples samples = lines ? read_lines(game, *text, *lines)
                          : read_games(game, RecordFile(std::move(text), notation));
  if (samples.empty())
    throw InputError({file.path.string()}, "the file holds no position to fit that has a result");
  constexpr std::size_t kFewestToDoubt = 100;
  const auto first_share = [](const Sample& sample) {
    return sample.label.mover == kFirst ? sample.label.result : 1 - sample.label.result;
  };
  const auto [least, most] = std::ranges::minmax_element(samples, {}, first_share);
  if (samples.size() >= kFewestToDoubt && first_share(*least) == first_share(*most))
    throw InputError({file.path.string()},
                     "all its positions have the same result, so nothing can be fitted");
  return samples;
}

std::string digest_of_samples(const Samples& samples) {
  Digest digest;
  for (const auto& [position, label] : samples)
    digest.add(fmt::format("{}\t{}\t{}\n", position.position, position.moves, label.result));
  return digest.hex();
}

}  // namespace spar
