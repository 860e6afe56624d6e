#include <cmath>

#include <nlohmann/json.hpp>

#include "coordinator/stats/pairs.h"
#include "coordinator/stats/sprt.h"
#include "engine/base/names.h"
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

TEST_CASE("Log-likelihood ratios are Fishtest's") {
  int ratios = 0;
  for (const Json& row : vectors("stats.jsonl")) {
    for (const Json& expected : row["llr"]) {
      INFO(row["pairs"].dump() << expected.dump());
      const auto model = find_name("model", expected["model"].get<std::string>(), kEloModels);
      const Sprt sprt{.elo0 = expected["elo0"],
                      .elo1 = expected["elo1"],
                      .model = static_cast<EloModel>(model)};
      CHECK_THAT(llr(row["pairs"].get<Pairs>(), sprt), WithinAbs(expected["value"], 1e-4));
      ++ratios;
    }
  }
  CHECK(ratios == 270);
}

TEST_CASE("The ratio stays finite and of the right sign at the widest bounds") {
  for (const EloModel model : {EloModel::kNormalized, EloModel::kLogistic}) {
    const Sprt sprt{.elo0 = -Sprt::kWidestBound, .elo1 = Sprt::kWidestBound, .model = model};
    CHECK(llr({}, sprt) == 0);
    for (const std::int64_t many : {1LL, 1000LL, 1'000'000'000'000LL}) {
      for (const Pairs& ahead :
           {Pairs{0, 0, 0, 0, many}, Pairs{0, 0, 0, many, 0}, Pairs{0, 0, many, many, 0}}) {
        const double ratio = llr(ahead, sprt);
        CHECK((std::isfinite(ratio) && ratio > 0));
      }
    }
  }
}

TEST_CASE("The bounds of an SPRT are Wald's") {
  const Sprt sprt{.alpha = 0.05, .beta = 0.1};
  CHECK_THAT(sprt.lower(), WithinAbs(-2.2513, 1e-4));
  CHECK_THAT(sprt.upper(), WithinAbs(2.8904, 1e-4));
  CHECK(sprt.verdict(-2.26) == Verdict::kH0);
  CHECK(sprt.verdict(2.89) == Verdict::kUndecided);
  CHECK(sprt.verdict(2.9) == Verdict::kH1);
}

}  // namespace
}  // namespace spar
