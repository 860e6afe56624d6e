// The JSON of statistics, as matches and `spar stats` share it.
#pragma once

#include "coordinator/json.h"
#include "coordinator/stats/pairs.h"
#include "coordinator/stats/sprt.h"

namespace spar {

Json strength_json(const Strength& figures);

// Its settings; and with `pairs`, its state too.
Json sprt_json(const Sprt& sprt);
Json sprt_json(const Sprt& sprt, const Pairs& pairs);

}  // namespace spar
