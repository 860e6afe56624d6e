#define CATCH_CONFIG_RUNNER
#include <spdlog/spdlog.h>

#include "tests/support/catch.h"

int main(int argc, char** argv) {
  spdlog::set_level(spdlog::level::off);
  return Catch::Session().run(argc, argv);
}
