#include "coordinator/runs/identity.h"

#include <nlohmann/json.hpp>

#include "coordinator/runs/resolved_config.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace spar {
namespace {

TEST_CASE("A run with random_among is outdated by another guide, whoever plays") {
  const std::string players = GENERATE("[{}, {}]", "[{name: a, engine: a}, {name: b, engine: b}]");
  const auto resolved_with = [&](const std::string& start) {
    return resolved_json(config_from(
        "{game: loa, match: {games: 2}, players: " + players + ", start_from: {" + start + "}}",
        "match"));
  };
  CHECK(resolved_with("")["start_from"] == Json{{"random_plies", 8}});

  const Json now = resolved_with("random_among: 4");
  CHECK_FALSE(why_outdated(now));
  Json before = now;
  SECTION("of other weights") { before["start_from"]["guide"] = "revision 1, weights feed"; }
  SECTION("of release 1.0.0") { before["start_from"].erase("guide"); }
  CHECK(identity_of(before) != identity_of(now));
  CHECK_THAT(why_outdated(before).value_or(""), says("random_among would choose other openings"));
}

Json resolved_match(const std::string& keys) {
  return resolved_json(config_from("{game: loa, match: {games: 2}, " + keys + "}", "match"));
}

TEST_CASE("A run depends on the built-in engine only if that plays or guides in it") {
  const std::string external = "players: [{name: a, engine: a}, {name: b, engine: b}]";
  const auto [keys, depends] = GENERATE_COPY(
      std::pair(external, false), std::pair(external + ", start_from: {random_among: 4}", true),
      std::pair(std::string("players: [{engine: a}, {}]"), true));
  const Json now = resolved_match(keys);
  Json before = now;
  before["engine_signature"] = "feed";
  CHECK((identity_of(before) != identity_of(now)) == depends);
  CHECK(changes_between(before, now).empty() != depends);
  CHECK(why_outdated(before).has_value() == depends);
}

TEST_CASE("Other rules outdate any run, and a rule option that is newer than the run does not") {
  const Json now = resolved_match("players: [{name: a, engine: a}, {name: b, engine: b}]");
  Json before = now;
  REQUIRE(before["rules"].erase("no_move") == 1);
  CHECK(identity_of(before) == identity_of(now));
  CHECK(changes_between(before, now).empty());

  before["rules_revision"] = 2;
  CHECK(identity_of(before) != identity_of(now));
  CHECK_THAT(why_outdated(before).value_or(""), says("the rules of loa have changed"));
}

}  // namespace
}  // namespace spar
