#include "coordinator/queue/ref_questions.h"

#include "engine/base/digest.h"
#include "engine/base/entropy.h"

namespace spar {

// An id is random, so that an answer for an earlier coordinator fits no question.
std::shared_future<std::string> RefQuestions::ask(Ref ref) {
  Question& question = open_[unpredictable()];
  question.ref = std::move(ref);
  return question.commit.get_future().share();
}

std::map<std::uint64_t, Ref> RefQuestions::take_for(WorkerId worker,
                                                    const std::set<std::string>& repositories) {
  constexpr std::size_t kMostAsked = 3;
  std::map<std::uint64_t, Ref> taken;
  for (auto& [id, question] : open_) {
    if (!repositories.contains(question.ref.engine) || question.asked.size() == kMostAsked)
      continue;
    if (question.asked.insert(worker).second) taken[id] = question.ref;
  }
  return taken;
}

void RefQuestions::answer(WorkerId worker, std::uint64_t id, const std::string& commit,
                          const std::string& error) {
  const auto found = open_.find(id);
  if (found == open_.end() || !found->second.asked.contains(worker)) return;
  Question& question = found->second;
  if (is_hash(commit)) {
    question.commit.set_value(commit);
    open_.erase(found);
  } else {
    question.failed.insert(worker);
    question.error = error;
  }
}

void RefQuestions::tick(Instant now) {
  using std::chrono::seconds;
  for (auto next = open_.begin(); next != open_.end();) {
    Question& question = next->second;
    const Duration age = now - question.since.emplace(question.since.value_or(now));
    std::optional<std::string> why;
    if (age > seconds(90)) why = "the workers that list its repository do not answer";
    if (age > seconds(3) && question.failed == question.asked && !question.asked.empty())
      why = question.error;
    if (age > seconds(10) && question.asked.empty()) {
      why =
          "neither the coordinator nor a worker has that repository in its --engines file; start a "
          "worker that does, or give a commit's hash";
    }
    if (why)
      question.commit.set_exception(
          std::make_exception_ptr(InputError({question.ref.text()}, *why)));
    next = why ? open_.erase(next) : std::next(next);
  }
}

}  // namespace spar
