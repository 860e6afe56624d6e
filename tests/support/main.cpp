#define CATCH_CONFIG_RUNNER
#include <spdlog/spdlog.h>

#include "tests/support/catch.h"

// NOLINTNEXTLINE(bugprone-exception-escape): the crash reports it.
int main(int argc, char** argv) {
  spdlog::set_level(spdlog::level::off);
  Catch::Session session;
#if CATCH_VERSION_MAJOR == 2
  // A filter that matches no test fails, as it does in Catch2 3.
  session.configData().warnings = Catch::WarnAbout::NoTests;
#endif
  return session.run(argc, argv);
}
