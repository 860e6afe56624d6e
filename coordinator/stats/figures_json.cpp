#include "coordinator/stats/figures_json.h"

#include <nlohmann/json.hpp>

namespace spar {

Json strength_json(const Strength& figures) {
  return {
      {"elo", figures.elo}, {"elo95", figures.elo95}, {"nelo", figures.nelo}, {"los", figures.los}};
}

Json sprt_json(const Sprt& sprt) {
  return {{"model", kEloModels[static_cast<std::size_t>(sprt.model)]},
          {"elo0", sprt.elo0},
          {"elo1", sprt.elo1},
          {"alpha", sprt.alpha},
          {"beta", sprt.beta}};
}

Json sprt_json(const Sprt& sprt, const Pairs& pairs) {
  const double ratio = llr(pairs, sprt);
  Json json = sprt_json(sprt);
  json.update({{"lower", sprt.lower()},
               {"upper", sprt.upper()},
               {"llr", ratio},
               {"verdict", kVerdicts[static_cast<std::size_t>(sprt.verdict(ratio))]}});
  return json;
}

}  // namespace spar
