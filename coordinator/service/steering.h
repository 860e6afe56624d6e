#pragma once

#include <string_view>

#include "coordinator/json.h"
#include "coordinator/store/store.h"

namespace spar {

class Inbox;
class Queue;

// Queue::pause, resume or stop.
using Steering = void (Queue::*)(const RunRow&);

// These are for any thread but the coordinator's. They throw Refusal if that is stopping.

// Returns the run's status afterwards. Throws InputError.
Json steer_run(Inbox& inbox, std::string_view run, Steering steering);
bool can_steer(Inbox& inbox, std::int64_t run);
// The field `workers` of a status.
Json list_workers(Inbox& inbox);
// A coordinator listens before it opens its store.
void await_store(Inbox& inbox);

}  // namespace spar
