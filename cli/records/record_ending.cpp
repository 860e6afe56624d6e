#include "cli/records/record_ending.h"

#include <fmt/core.h>

namespace spar {

Ending ending_of_record(const Record& record, const Board& board,
                        const std::function<void(const InputError&)>& complain) {
  const Ending by_rules = board.ending();
  if (!by_rules.over()) return {.result = record.result, .cause = kByRecord};
  if (record.result != Result::kUnfinished && record.result != by_rules.result) {
    complain(InputError(record.where, fmt::format("game {} is recorded as {}, but ends {} by {}",
                                                  record.number, result_text(record.result),
                                                  result_text(by_rules.result), by_rules.cause)));
  }
  return by_rules;
}

}  // namespace spar
