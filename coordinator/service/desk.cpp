#include "coordinator/service/desk.h"

namespace spar {
namespace {

// Well within the deadline that workers give a call.
constexpr Duration kLongestWait = std::chrono::seconds(5);

// False if the call must wait on.
bool settles(LeaseCall& call, bool is_due, Dispatcher& dispatcher, Instant now) {
  if (call.cancelled()) return true;
  try {
    auto response = dispatcher.offer(call.request(), now);
    if (!response && !is_due) return false;
    call.answer(std::move(response).value_or(v1::LeaseResponse()));
  } catch (const Refusal& refusal) {
    call.refuse(refusal);
  }
  return true;
}

}  // namespace

void Desk::answer(std::vector<Letter> letters, Dispatcher& dispatcher, Instant now) {
  const auto take = [&]<class Kind>(Kind& letter) {
    if constexpr (std::is_same_v<Kind, Errand>) {
      letter(dispatcher);
    } else if (!letter.cancelled()) {  // Its worker may have left since.
      try {
        if constexpr (std::is_same_v<Kind, LeaseCall>) {
          dispatcher.admit(letter.request().worker(), now);
          waiting_.push_back({.call = std::move(letter), .since = now});
        } else if constexpr (std::is_same_v<Kind, ReportCall>) {
          reports_.push_back(std::move(letter));
        } else {
          letter.answer(dispatcher.answer(letter.request(), now));
        }
      } catch (const Refusal& refusal) {
        letter.refuse(refusal);
      }
    }
  };
  for (Letter& letter : letters) std::visit(take, letter);
  commit_reports(dispatcher, now);
  dispatcher.tick(now);
  serve_waiting(dispatcher, now);
}

// A commit of everything would send its workers off together, to come back together: the
// coordinator would be idle and swamped by turns.
void Desk::commit_reports(Dispatcher& dispatcher, Instant now) {
  constexpr int kGamesInCommit = 1000;
  std::vector<ReportCall> received;
  for (int games = 0; games < kGamesInCommit && !reports_.empty(); reports_.pop_front()) {
    ReportCall& call = reports_.front();
    if (call.cancelled()) continue;
    try {
      dispatcher.receive(call.request(), now);
      games += call.request().games_size();
      received.push_back(std::move(call));
    } catch (const Refusal& refusal) {
      call.refuse(refusal);
    }
  }
  dispatcher.commit(now);
  for (ReportCall& call : received) call.answer();
}

void Desk::serve_waiting(Dispatcher& dispatcher, Instant now) {
  const Queue& queue = dispatcher.queue();
  for (auto next = waiting_.begin(); next != waiting_.end();) {
    const bool is_due = now - next->since >= kLongestWait;
    if (!is_due && !queue.has_offer() && !queue.is_done()) return;
    next = settles(next->call, is_due, dispatcher, now) ? waiting_.erase(next) : std::next(next);
  }
}

}  // namespace spar
