// The part of the store that holds the results of analyses.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "coordinator/store/packing.h"
#include "coordinator/store/sql.h"
#include "coordinator/store/store.h"
#include "coordinator/views/json.h"

namespace spar {
namespace {

constexpr std::size_t kChangeColumns = 4;

// A column after another, so that neighbours are alike and their differences small.
std::string pack_changes(std::span<const AnalysisResult::Change> changes) {
  const std::size_t size = changes.size();
  std::vector<int> columns(kChangeColumns * size);
  for (std::size_t i = 0; i < size; ++i) {
    columns[i] = changes[i].variation;
    columns[size + i] = changes[i].position;
    columns[(2 * size) + i] = changes[i].by[0];
    columns[(3 * size) + i] = changes[i].by[1];
  }
  return pack_scores(columns);
}

std::vector<AnalysisResult::Change> unpack_changes(std::string_view packed) {
  const std::vector<int> columns = unpack_scores(packed);
  const std::size_t size = columns.size() / kChangeColumns;
  std::vector<AnalysisResult::Change> changes(size);
  for (std::size_t i = 0; i < size; ++i) {
    changes[i] = {.variation = columns[i],
                  .position = columns[size + i],
                  .by = {columns[(2 * size) + i], columns[(3 * size) + i]}};
  }
  return changes;
}

}  // namespace

void Store::add_analysis(std::int64_t run, std::int64_t number, WorkerId worker, Duration elapsed,
                         const AnalysisResult& result) {
  execute(*database_, "INSERT INTO analyses VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", run, number,
          worker, seconds(elapsed), Blob{pack_scores(result.scores)},
          Blob{pack_scores(result.movers)}, Blob{pack_changes(result.changes)},
          Json(result.options).dump(), Json(result.openings).dump());
}

AnalysisResult Store::analysis(std::int64_t run, std::int64_t number) const {
  auto query = bound(*database_,
                     "SELECT scores, movers, changes, options, openings FROM analyses "
                     "WHERE run = ? AND number = ?",
                     run, number);
  if (!query.executeStep()) {
    throw std::runtime_error(fmt::format(
        "{}: the store is damaged: analysis {} of run {} is missing", path_, number, run));
  }
  const auto texts = [&](int column) {
    return Json::parse(query.getColumn(column).getString()).get<std::vector<std::string>>();
  };
  return {.scores = unpack_scores(query.getColumn(0).getString()),
          .movers = unpack_scores(query.getColumn(1).getString()),
          .changes = unpack_changes(query.getColumn(2).getString()),
          .options = texts(3),
          .openings = texts(4)};
}

std::vector<std::int64_t> Store::analysis_numbers(std::int64_t run) const {
  auto query = bound(*database_, "SELECT number FROM analyses WHERE run = ? ORDER BY number", run);
  std::vector<std::int64_t> numbers;
  while (query.executeStep()) numbers.push_back(query.getColumn(0).getInt64());
  return numbers;
}

std::optional<std::int64_t> Store::suspect_analysis(std::int64_t run) const {
  auto query = bound(*database_, R"sql(
    SELECT number FROM analyses
    WHERE run = ?1 AND worker_id IN (SELECT worker_id FROM barred WHERE run IN (0, ?1))
    ORDER BY number)sql",
                     run);
  return query.executeStep() ? std::optional(query.getColumn(0).getInt64()) : std::nullopt;
}

void Store::drop_analyses_from(std::int64_t run, std::int64_t first) {
  execute(*database_, "DELETE FROM analyses WHERE run = ? AND number >= ?", run, first);
}

}  // namespace spar
