#include "worker/builds/processor.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <set>
#include <string_view>

#include "engine/base/digest.h"
#include "engine/base/words.h"

namespace spar {

std::string processor_id() {
  std::ifstream cpuinfo("/proc/cpuinfo");
  return processor_id(cpuinfo);
}

std::string processor_id(std::istream& cpuinfo) {
  constexpr auto kStableFields = std::to_array<std::string_view>({
      "vendor_id", "cpu family", "model", "model name", "flags",                     // x86
      "CPU implementer", "CPU architecture", "CPU variant", "CPU part", "Features",  // Arm
      "cpu", "isa", "uarch",  // POWER and RISC-V
  });
  // Every core repeats the fields, and a machine may have cores of two kinds.
  std::set<std::string> distinct;
  for (std::string line; std::getline(cpuinfo, line);) {
    if (std::ranges::count(kStableFields, trim(split(line, ':').front())) > 0)
      distinct.insert(line);
  }
  Digest digest;
  for (const std::string& line : distinct) digest.add(line + '\n');
  return digest.hex().substr(0, 12);
}

}  // namespace spar
