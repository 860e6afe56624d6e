#include "cli/records/record_ending.h"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

namespace spar {

Ending ending_of_record(const Record& record, const Board& board, bool strict) {
  const Ending by_rules = board.ending();
  if (!by_rules.over()) return {.result = record.result, .cause = "record"};
  if (record.result != Result::kUnfinished && record.result != by_rules.result) {
    const InputError mismatch(
        record.where,
        fmt::format("game {} is recorded as {}, but ends {} by {}", record.number,
                    result_text(record.result), result_text(by_rules.result), by_rules.cause));
    if (strict) throw InputError(mismatch);
    spdlog::warn("{}", mismatch.what());
  }
  return by_rules;
}

}  // namespace spar
