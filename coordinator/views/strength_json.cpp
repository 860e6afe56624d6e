#include "coordinator/views/strength_json.h"

#include "coordinator/views/json_fields.h"

namespace spar {

static constexpr auto json_names(EloModel /*model*/) { return kEloModels; }

void map_fields(Strength& strength, JsonFields& field) {
  field("elo", strength.elo);
  field("elo95", strength.elo95);
  field("nelo", strength.nelo);
  field("los", strength.los);
}

void map_fields(Sprt& sprt, JsonFields& field) {
  field("model", sprt.model);
  field("elo0", sprt.elo0);
  field("elo1", sprt.elo1);
  field("alpha", sprt.alpha);
  field("beta", sprt.beta);
}

void map_fields(SprtState& state, JsonFields& field) {
  map_fields(state.test, field);
  field.derived("lower", state.test.lower());
  field.derived("upper", state.test.upper());
  field("llr", state.llr);
  field.derived("verdict", name_of(state.verdict()));
  field.if_present("out_of_openings", state.out_of_openings);
}

void map_fields(FaultCounts& faults, JsonFields& field) {
  field("faults", faults.total);
  field("faults_by_player", faults.by_player);
}

}  // namespace spar
