#pragma once

#include <cstdint>
#include <future>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "coordinator/model/games.h"
#include "engine/base/ref.h"
#include "engine/base/time.h"

namespace spar {

// Branches and tags that workers are asked to resolve, since only they list the repositories.
class RefQuestions {
 public:
  // It gives the commit's hash, or throws InputError.
  std::shared_future<std::string> ask(Ref ref);

  // Those to put to a worker that lists these repositories, by id. A question goes to a few
  // workers.
  std::map<std::uint64_t, Ref> take_for(WorkerId worker, const std::set<std::string>& repositories);
  // The first commit stands. An error does once all have had time to be asked, and all have failed.
  void answer(WorkerId worker, std::uint64_t id, const std::string& commit,
              const std::string& error);
  // Gives up on those that nobody takes or answers.
  void tick(Instant now);

 private:
  struct Question {
    Ref ref;
    std::promise<std::string> commit;
    std::optional<Instant> since;
    std::set<WorkerId> asked;
    std::set<WorkerId> failed;
    std::string error;
  };

  std::map<std::uint64_t, Question> open_;
};

}  // namespace spar
