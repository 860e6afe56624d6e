#include "worker/ref_resolver.h"

#include <algorithm>

#include "engine/base/input_error.h"
#include "worker/builds/repository.h"
#include "worker/errors/abandoned.h"

namespace spar {
namespace {

v1::RenewRequest::RefAnswer answer_for(const v1::RenewResponse::RefQuestion& question,
                                       const std::string& repository,
                                       const std::atomic<bool>* stop) {
  v1::RenewRequest::RefAnswer answer;
  answer.set_id(question.id());
  try {
    answer.set_commit(find_commit(repository, question.ref(), *stop));
  } catch (const InputError& error) {
    answer.set_error(error.what());
  } catch (const Abandoned&) {
    answer.set_error("the worker that was asked is stopping");
  }
  return answer;
}

}  // namespace

void RefResolver::fill_in(v1::RenewRequest& request) {
  for (const ListedEngine& engine : engines_) {
    if (!engine.repository.empty()) request.add_repositories(engine.name);
  }
  open_.remove_if([&](auto& answer) {
    if (answer.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
    *request.add_answers() = answer.get();
    return true;
  });
}

void RefResolver::take_questions(const v1::RenewResponse& response) {
  for (const v1::RenewResponse::RefQuestion& question : response.questions()) {
    const auto engine = std::ranges::find(engines_, question.engine(), &ListedEngine::name);
    if (engine != engines_.end() && !engine->repository.empty())
      open_.push_back(
          std::async(std::launch::async, answer_for, question, engine->repository, stop_));
  }
}

}  // namespace spar
