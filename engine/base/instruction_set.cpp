#include "engine/base/instruction_set.h"

#include <cstdlib>

#include <fmt/format.h>

#include "engine/base/input_error.h"

namespace spar {
namespace {

std::string_view choose_set() {
  const std::vector<std::string_view> usable = usable_instruction_sets();
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing writes it.
  const char* wanted = std::getenv("SPAR_INSTRUCTION_SET");
  if (wanted == nullptr || *wanted == '\0') return usable.back();
  for (const std::string_view set : usable) {
    if (set == wanted) return set;
  }
  throw InputError(fmt::format("SPAR_INSTRUCTION_SET is {}, but here it can only be {}",
                               quote(wanted), fmt::join(usable, " or ")));
}

}  // namespace

std::vector<std::string_view> usable_instruction_sets() {
  std::vector sets = {Portable::kName};
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2"))
    sets.push_back(Avx2::kName);
#endif
  return sets;
}

std::string_view instruction_set() {
  static const std::string_view kSet = choose_set();
  return kSet;
}

}  // namespace spar
