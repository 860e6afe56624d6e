#include "cli/arguments/machine_options.h"

#include <fmt/core.h>

#include "engine/base/input_error.h"
#include "worker/process/affinity.h"

namespace spar {

const Tablebases* tablebases_of(const Arguments& arguments) {
  if (!arguments.has(kSyzygyOption.name)) return nullptr;
  return &Tablebases::open(arguments.text(kSyzygyOption.name));
}

std::vector<int> pinned_cpus(const Arguments& arguments, int cores) {
  if (!arguments.has(kPinOption.name)) return {};
  std::vector<int> cpus = whole_cores_first(allowed_cpus());
  if (std::ssize(cpus) < cores) {
    throw InputError(
        {"--pin"}, fmt::format("--cores is {}, but spar may use only {} here", cores, cpus.size()));
  }
  cpus.resize(cores);
  return cpus;
}

}  // namespace spar
