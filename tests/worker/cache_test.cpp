#include "worker/builds/cache.h"

#include "tests/support/catch.h"
#include "tests/support/files.h"

namespace spar {
namespace {

TEST_CASE("A full cache loses what was used longest ago, but nothing that is in use") {
  namespace fs = std::filesystem;
  const Scratch folder;
  const std::atomic<bool> never = false;
  const auto add = [&](const std::string& entry, int hours_ago) {
    fs::create_directories(folder.path(entry + "/src"));
    folder.write(entry + "/src/engine", std::string(1000, 'x'));
    folder.write(entry + ".built", "");
    Descriptor held = hold_entry(folder.path(entry), never);
    for (const std::string& path : {entry, entry + ".used"})
      fs::last_write_time(folder.path(path),
                          fs::file_time_type::clock::now() - std::chrono::hours(hours_ago));
    return held;
  };
  const auto has = [&](const char* entry) { return fs::exists(folder.path(entry)); };
  const Descriptor held = add("a/held", 9);
  add("b/oldest", 8);
  add("a/older", 7);
  add("a/used", 6);
  add("a/new", 0);
  hold_entry(folder.path("a/used"), never);
  // A link is neither counted nor followed.
  fs::create_directory_symlink(folder.path("a"), folder.path("b/oldest/src/link"));

  Cache{folder.path(), 5000}.trim();
  CHECK(has("b/oldest"));
  Cache{folder.path(), 4000}.trim();
  CHECK(fs::is_empty(folder.path("b")));
  CHECK(has("a/older"));
  Cache{folder.path(), 0}.trim();
  CHECK_FALSE(has("a/older"));
  CHECK((has("a/held") && has("a/used") && has("a/new")));
}

}  // namespace
}  // namespace spar
