#include <nlohmann/json.hpp>

#include "coordinator/stats/pairs.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"

namespace spar {
namespace {

TEST_CASE("Elo, its interval, normalized Elo and LOS are Fishtest's") {
  int rows = 0;
  for (const Json& row : vectors("stats.jsonl")) {
    if (!row.contains("elo")) continue;
    ++rows;
    const Strength figures = strength(row["pairs"].get<Pairs>());
    CHECK_THAT(figures.elo.value_or(NAN), WithinAbs(row["elo"], 1e-4));
    CHECK_THAT(figures.elo95.value_or(NAN), WithinAbs(row["elo95"], 1e-4));
    CHECK_THAT(figures.nelo.value_or(NAN), WithinAbs(row["nelo"], 1e-4));
    CHECK_THAT(figures.los.value_or(NAN), WithinAbs(row["los"], 1e-4));
  }
  CHECK(rows == 11);
}

TEST_CASE("Figures that are undefined are absent") {
  CHECK_FALSE(strength({0, 0, 0, 0, 0}).elo);
  CHECK_FALSE(strength({0, 0, 0, 0, 9}).elo);

  const Strength all_even = strength({0, 0, 9, 0, 0});
  CHECK(all_even.elo == 0.0);
  CHECK_FALSE((all_even.elo95 || all_even.nelo || all_even.los));

  const Strength near_sweep = strength({0, 0, 1, 0, 9});
  CHECK((near_sweep.elo && near_sweep.los));
  CHECK_FALSE(near_sweep.elo95);
}

TEST_CASE("A lead is significant only with enough pairs behind it") {
  CHECK(significant_sign({0, 0, 0, 1, 1}) == 0);
  CHECK(significant_sign({0, 0, 0, 0, 3}) == 0);
  CHECK(significant_sign({0, 0, 0, 0, 30}) == 1);
  CHECK(significant_sign({0, 0, 500, 0, 0}) == 0);
  CHECK(significant_sign({130, 0, 245, 0, 98}) == -1);
  CHECK(significant_sign({120, 0, 245, 0, 98}) == 0);
}

}  // namespace
}  // namespace spar
