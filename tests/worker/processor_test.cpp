#include "worker/builds/processor.h"

#include <sstream>

#include "engine/base/digest.h"
#include "tests/support/catch.h"

namespace spar {
namespace {

std::string id_of_cpuinfo(const std::string& text) {
  std::istringstream cpuinfo(text);
  return processor_id(cpuinfo);
}

TEST_CASE("A processor is known by its model and instructions, not its cores or clock rate") {
  const std::string core = "vendor_id\t: AuthenticAMD\nmodel\t\t: 1\nflags\t\t: sse2 avx2\n\n";
  const std::string id = id_of_cpuinfo("processor\t: 0\ncpu MHz\t\t: 1996.250\n" + core);
  CHECK(id == id_of_cpuinfo(core + "cpu MHz\t\t: 3100\ncpu cores\t: 2\nbogomips\t: 9\n" + core));
  CHECK(id != id_of_cpuinfo("vendor_id\t: AuthenticAMD\nmodel\t\t: 1\nflags\t\t: sse2\n"));
  CHECK(id != id_of_cpuinfo("vendor_id\t: AuthenticAMD\nmodel\t\t: 49\nflags\t\t: sse2 avx2\n"));

  const std::string arm = "Features\t: fp asimd\nCPU part\t: 0xd0c\n";
  CHECK(id_of_cpuinfo(arm) == id_of_cpuinfo("BogoMIPS\t: 50.00\n" + arm));
  CHECK(id_of_cpuinfo(arm) != id_of_cpuinfo("Features\t: fp asimd sve\nCPU part\t: 0xd0c\n"));
  CHECK(id_of_cpuinfo(arm) != id_of_cpuinfo("Features\t: fp asimd\nCPU part\t: 0xd40\n"));

  CHECK(is_hash(processor_id()));
  CHECK(processor_id() != id_of_cpuinfo(""));
}

}  // namespace
}  // namespace spar
