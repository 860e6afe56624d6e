#include "coordinator/runs/registry.h"

#include "coordinator/runs/match/match.h"
#include "coordinator/runs/openings/openings.h"
#include "coordinator/runs/selfplay/selfplay.h"
#include "coordinator/runs/tune/tune.h"
#include "engine/base/names.h"

namespace spar {
namespace {

std::span<const RunKind> all_run_kinds() {
  static const std::array kKinds = {
      tune_kind(),
      match_kind(),
      openings_kind(),
      selfplay_kind(),
  };
  return kKinds;
}

}  // namespace

std::vector<std::string_view> run_kind_names() { return names_of(all_run_kinds()); }

const RunKind& find_run_kind(std::string_view name) {
  return all_run_kinds()[find_name("kind of run", name, run_kind_names())];
}

}  // namespace spar
