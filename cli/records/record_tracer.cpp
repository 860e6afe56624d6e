#include "cli/records/record_tracer.h"

#include <deque>
#include <future>
#include <map>

#include "cli/records/record_ending.h"
#include "engine/records/record_file.h"
#include "engine/records/replay.h"

namespace spar {
namespace {

// Those that begin within so many bytes. One that cannot be read has only its flaw.
std::vector<Record> next_records(RecordFile& file, std::size_t bytes) {
  std::vector<Record> records;
  for (const std::size_t before = file.bytes_read(); file.bytes_read() - before < bytes;) {
    try {
      auto record = file.next();
      if (!record) break;
      records.push_back(std::move(*record));
    } catch (const BadRecord& error) {
      records.push_back({.flaw = error.flaw()});
    }
  }
  return records;
}

// `done` has its game. Throws BadRecord.
void trace_record(const Record& record, int plies, TracedRecord& done) {
  const Game* game = done.game.get();
  Tracer tracer(plies);
  auto [board, moves] = replay_briskly(
      *game, record, [&](const Board& now, int face) { return tracer.add(now, face); });
  const auto warn = [&](const InputError& error) { done.warning = error.what(); };
  done.traced = tracer.finish({.first = printable(record.players[kFirst]),
                               .second = printable(record.players[kSecond]),
                               .position = standard_position(*game, record.position),
                               .moves = std::move(moves),
                               .opening_plies = board->ply(),
                               .result = ending_of_record(record, *board, warn).result,
                               .ending = std::string(kByRecord)});
}

}  // namespace

std::vector<TracedRecord> RecordTracer::trace_all(const std::vector<Record>& records) const {
  std::vector<TracedRecord> traced;
  traced.reserve(records.size());
  std::map<decltype(Record::rules), TracedRecord> blanks;
  for (const Record& record : records) {
    TracedRecord& done = traced.emplace_back(TracedRecord{.flaw = record.flaw});
    if (record.flaw || !filter.accepts(record)) continue;
    try {
      TracedRecord& blank = blanks[record.rules];
      if (!blank.game) {
        blank.rules = std::make_shared<RuleValues>(rules_of(record, *info, overrides));
        blank.game = make_game(*info, *blank.rules);
      }
      done = blank;
      trace_record(record, plies, done);
    } catch (const BadRecord& error) {
      done.flaw = error.flaw();
    }
  }
  return traced;
}

void RecordTracer::read(const std::string& path,
                        const std::function<void(TracedRecord&)>& take) const {
  std::deque<std::future<std::vector<TracedRecord>>> jobs;
  const auto finish_oldest = [&] {
    std::vector<TracedRecord> traced = jobs.front().get();
    jobs.pop_front();
    return traced;
  };
  // The new job is under way while this thread takes the results of an old one.
  const auto start = [&](auto job) {
    std::vector<TracedRecord> traced;
    if (std::ssize(jobs) == cores) traced = finish_oldest();
    jobs.push_back(
        std::async(cores > 1 ? std::launch::async : std::launch::deferred, std::move(job)));
    std::ranges::for_each(traced, take);
  };

  RecordFile file(path);
  while (auto piece = file.next_piece()) {
    start([this, own = std::move(*piece)]() mutable {
      return trace_all(next_records(own, std::string::npos));
    });
  }
  for (std::vector<Record> records;
       !(records = next_records(file, RecordFile::kPieceBytes)).empty();)
    start([this, own = std::move(records)] { return trace_all(own); });
  while (!jobs.empty()) {
    for (TracedRecord& record : finish_oldest()) take(record);
  }
}

}  // namespace spar
