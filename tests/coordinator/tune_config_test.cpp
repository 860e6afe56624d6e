#include <nlohmann/json.hpp>

#include "coordinator/runs/identity.h"
#include "coordinator/runs/resolved_config.h"
#include "coordinator/runs/tune/tune.h"
#include "engine/base/names.h"
#include "engine/games/registry.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/games.h"

namespace spar {
namespace {

using Names = std::vector<std::string>;

TuneSettings settings_of(const std::string& keys, const std::string& player = "{}") {
  return config_from("game: chess\nplayers: [" + player + "]\ntune: {" + keys + "}", "tune")
      .settings_as<TuneSettings>();
}

Names names_tuned(const std::string& keys, const std::string& player = "{}") {
  const TuneSettings tune = settings_of("games: 100, " + keys, player);
  const auto names = names_of(tune.parameters);
  return {names.begin(), names.end()};
}

std::string why_no_tune(const std::string& keys, const std::string& player = "{}") {
  return refusal([&] { return settings_of(keys, player); });
}

constexpr const char* kOptions =
    "parameters: [{name: 'Margin[1]', start: 1, min: 0, max: 2}, {name: Lmr Base, start: 0.5, min: "
    "0, max: 2}]";

TEST_CASE("A subset is chosen by names and patterns") {
  CHECK(names_tuned("only: [rook, 'pawn_?7']") ==
        Names{"rook", "pawn_a7", "pawn_b7", "pawn_c7", "pawn_d7"});
  CHECK(names_tuned("except: '*_*'") == Names{"pawn", "knight", "bishop", "rook", "queen", "tempo",
                                              "doubled", "isolated", "connected", "shield"});
  CHECK(names_tuned("only: search*killer, except: '*second*'") == Names{"search_killer"});
  CHECK(names_tuned(kOptions + std::string(", only: 'margin[1]'"), "{engine: e}") ==
        Names{"Margin[1]"});
  CHECK_THAT(why_no_tune("games: 2, only: [rok]"), says("test") && says("did you mean 'rook'"));
  CHECK_THAT(why_no_tune("games: 2, only: rook, except: r*"), says("nothing is left"));
  CHECK_THAT(why_no_tune("games: 2, only: []"), says("nothing is left"));
}

TEST_CASE("Search constants are tuned only where they are picked, and can matter") {
  CHECK(names_tuned("except: search_*") == names_tuned("check_games: 0"));
  CHECK(names_tuned("only: [rook, search_m*]") == Names{"rook"});
  CHECK(names_tuned("only: search_m*", "{limit: {clock: 1+0}}") == Names{"search_moves_ahead"});
  CHECK_THAT(why_no_tune("games: 2, parameters: [{name: search_moves_ahead}]"),
             says("no effect without a clock"));
  CHECK_THAT(why_no_tune("games: 2, parameters: [{name: search_lazy_margin}]"),
             says("no effect in this game"));
  CHECK(settings_of("games: 2, only: Lmr*, " + std::string(kOptions), "{engine: e}").left_out ==
        Names{"Margin[1]"});
}

TEST_CASE("The constants of the selective search are not tuned with a die") {
  const auto tuned = [](const std::string& keys) {
    const Config config = config_from("{game: pillar-dice, players: [{}], " + keys + "}", "tune");
    return config.settings_as<TuneSettings>().parameters.size();
  };
  CHECK(tuned("tune: {games: 100, only: search_*}") == 7);
  CHECK(tuned("tune: {games: 100, only: search_*}, rules: {die: false}") == 18);
  CHECK_THAT(
      refusal([&] { return tuned("tune: {games: 100, parameters: [{name: search_reduction}]}"); }),
      says("search_reduction has no effect with a die"));
}

TEST_CASE("An option is a float if it is written as one, and an int starts whole") {
  const auto read = [](const std::string& keys) {
    return settings_of("games: 2, parameters: [{name: x, " + keys + "}]", "{engine: e}")
        .parameters[0];
  };
  CHECK(read("start: 1, min: 0, max: 2").is_integer);
  CHECK_FALSE(read("start: 1.0, min: 0, max: 2").is_integer);
  CHECK_FALSE(read("start: 1e-1, min: 0, max: 2").is_integer);
  CHECK(read("start: 15.37, min: 0.0, max: 40.0, type: int").start == 15);
}

TEST_CASE("Regression keeps most of a small budget that it shares") {
  CHECK(settings_of("games: 1000, only: '*'").regression_games == 752);
  CHECK(settings_of("games: 6000, only: '*'").regression_games == 2002);
}

TEST_CASE("auto picks the method by what is tuned") {
  const auto method = [](const std::string& keys, const std::string& player = "{}") {
    return name_of(settings_of(keys, player).method);
  };
  CHECK(method("games: 100") == "regression");
  CHECK(method("games: 100, parameters: [{name: rook}]") == "regression");
  CHECK(method("games: 100, only: search_*") == "adaptive");
  CHECK(method("games: 100, only: '*'") == "regression+adaptive");
  CHECK(method("games: 1000000") == "regression+adaptive");
  CHECK(method("games: 100, " + std::string(kOptions), "{engine: e}") == "regression+adaptive");
  CHECK(method("games: 14, " + std::string(kOptions), "{engine: e}") == "adaptive");
  CHECK_THAT(why_no_tune("games: 2, method: regression, only: search_killer"),
             says("'search_killer' is not one"));
  CHECK_THAT(why_no_tune("games: 2", "{engine: e}"), says("needs parameters"));
}

TEST_CASE("Learning and the checks on the way take exactly the budget") {
  for (const int games : {4, 102, 9998, 10'000, 24'002, 1'000'000}) {
    for (const char* what : {"only: rook", "only: search_*", "only: '*'", "method: spsa"}) {
      const TuneSettings tune = settings_of("games: " + std::to_string(games) + ", " + what);
      const std::int64_t checking = tune.progress_checks * tune.progress_games;
      CHECK(tune.learning_games() + checking == games);
      CHECK((checking > 0) == (games >= 10'000));
      CHECK(checking <= games / 20);
    }
  }
  CHECK_THAT(why_no_tune("games: 100, progress_games: 40"), says("over half"));
  CHECK_THAT(why_no_tune("games: 101, method: adaptive"), says("must be even"));
}

TEST_CASE("Keys that the method has no use for are named, and do not make another run") {
  const auto config = [](const std::string& gains) {
    return config_from(
        "game: loa\ntune: {games: 2, method: adaptive, parameters: [{name: quads" + gains + "}]}",
        "tune");
  };
  CHECK(config(", c_end: 3").settings_as<TuneSettings>().unused_keys == Names{"c_end"});
  CHECK(identity_of(resolved_json(config(", c_end: 3"))) == identity_of(resolved_json(config(""))));
  CHECK(identity_of(resolved_json(config(", start: 3"))) != identity_of(resolved_json(config(""))));
}

TEST_CASE("A tunable needs no start or range, and is held to its own") {
  const Parameter rook =
      settings_of("games: 2, parameters: [{name: rook}]", "{weights: plain}").parameters[0];
  CHECK(rook.start == 500);
  CHECK(rook.max - 500 == 500 - rook.min);
  CHECK(settings_of("games: 2, parameters: [{name: search_killer, max: 220}]").parameters[0].min ==
        0);
  CHECK_THAT(why_no_tune("games: 2, parameters: [{name: search_killer, min: 0, max: 999}]"),
             says("from 0 to 256"));
  CHECK_THAT(
      why_no_tune("games: 2, parameters: [{name: rook, min: 0, max: 9}]", "{weights: plain}"),
      says("rook would start at 500, outside its range of 0 to 9"));
}

TEST_CASE("Parameters are read from Fishtest's and OpenBench's lines") {
  const Scratch folder;
  const auto read = [&](const std::string& text) {
    return settings_of("games: 2, method: spsa, parameters: '" + folder.write("p.csv", text) + "'")
        .parameters;
  };
  const auto parameters =
      read("pawn,100,50,150,5,0.0020\r\n\r\nrook, int, 500.0, 0, 900, 20, 0.01\r\n");
  REQUIRE(parameters.size() == 2);
  CHECK(parameters[0].max == 150);
  CHECK(parameters[1].c_end == 20);
  CHECK_THAT(refusal([&] { return read("pawn,1,0,2\npwan,1,0,2"); }),
             says("p.csv:2: ") && says("did you mean 'pawn'"));
  CHECK_THAT(refusal([&] { return read("pawn,3,0,2"); }), says("start"));
  CHECK_THAT(refusal([&] { return read("pawn 1 0 2"); }), says("expected name"));
  for (const char* saved : {"pawn;INT;1;0;9;2,5;0,002;\n;;;\n", "\"pawn\"\t\"1\"\t0\t9\t2.5\t0.002",
                            "sep=,\nC_end,Name,max,min,start\n2.5,pawn,9,0,1"}) {
    CHECK(read(saved).at(0).c_end == 2.5);
    CHECK(read(saved).at(0).max == 9);
  }
  CHECK_THAT(refusal([&] { return read("pawn,1,0,2\npawn,1,0,2"); }), says("repeated"));
  CHECK_THAT(refusal([&] { return read("pawn\t1,000\t0\t2,000"); }), says("'1,000'"));
  CHECK_THAT(refusal([&] { return read("param,start,min,max\npawn,1,0,2"); }),
             says("p.csv:1: unknown column"));
  CHECK_THAT(refusal([&] { return read("- {name: pawn}"); }), says("is CSV"));
}

TEST_CASE("Weights may be lines of name and value, and may set search constants") {
  const Scratch folder;
  const auto read = [&](const std::string& text) {
    return config_from("game: loa\ntune: {games: 1}\nplayers: [{weights: '" +
                           folder.write("w.csv", text) + "'}]",
                       "tune")
        .players[0]
        ->built_in;
  };
  BuiltIn expected = find_game("loa").plain_engine();
  expected.search[kKillerMerit] = 7;
  CHECK(read("Name;Value\r\nconcentration; -40\n\n\"search_killer\";7\n") == expected);
  CHECK(read("value,name,remarks\n-40,concentration,why\n7,search_killer\n") == expected);
  CHECK_THAT(refusal([&] { return read("quads, 1\nquads, 2"); }), says("w.csv:2: 'quads' is rep"));
  CHECK_THAT(refusal([&] { return read("quads, 1, 0, 2"); }), says("expected name, value"));
  CHECK_THAT(refusal([&] { return read("search_killer, -1"); }), says("from 0 to 256"));
}

}  // namespace
}  // namespace spar
