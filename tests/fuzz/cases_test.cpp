#include <filesystem>

#include "tests/fuzz/parsers.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"

namespace spar {
namespace {

TEST_CASE("The fuzzer's seeds, and all that it has found, are read or refused cleanly") {
  int cases = 0;
  for (const auto& file : std::filesystem::directory_iterator(source_path("tests/fuzz/cases"))) {
    INFO(file.path());
    const std::string text = contents_of(file);
    const std::vector<std::uint8_t> bytes(text.begin(), text.end());
    CHECK(LLVMFuzzerTestOneInput(bytes.data(), bytes.size()) == 0);
    ++cases;
  }
  CHECK(cases > 30);
}

}  // namespace
}  // namespace spar
