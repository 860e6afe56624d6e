#include "tests/support/catch.h"
#include "tests/support/repository.h"

namespace spar {
namespace {

struct League : Arena {
  // NOLINTNEXTLINE(*-nodiscard)
  Json play(const std::string& players, const std::string& keys = "", int games = 40) const {
    write(
        "m.yaml",
        fmt::format("{{game: loa, limit: {{nodes: 30}}, players: [{}], match: {{games: {}}}, {}}}",
                    players, games, keys));
    return spar("match m.yaml --json --cores 1 --fresh").json()["matches"][0];
  }

  [[nodiscard]] Json rated(const std::string& flags = "") const {
    Json by_name;
    for (const Json& player :
         spar("ratings --json " + flags).json().at("ratings").get<std::vector<Json>>())
      by_name[player["name"].get<std::string>()] = player;
    return by_name;
  }
};

TEST_CASE_METHOD(League, "A rated player is what played, whatever it was called") {
  const Json first = play("{name: new, limit: {nodes: 40}}, {name: old}");
  const Json second = play("{name: new, limit: {nodes: 50}}, {name: old, limit: {nodes: 40}}");
  const Json list = rated();
  REQUIRE(list.size() == 3);
  const auto elo = [&](const char* name) { return list.at(name)["elo"].get<double>(); };
  CHECK_THAT(elo("old at 40 nodes") - elo("old at 30 nodes"), WithinAbs(first["elo"], 1e-6));
  CHECK_THAT(elo("new") - elo("old at 40 nodes"), WithinAbs(second["elo"], 1e-6));
  CHECK(list["old at 40 nodes"]["games"] == 80);

  CHECK(rated("--anchor new=2000")["new"]["elo"] == 2000);
  for (const auto& [anchor, message] :
       std::map<std::string, std::string>{{"old=1", "2 players have been called 'old'"},
                                          {"nwe=1", "did you mean 'new'"},
                                          {"new", "NAME=ELO"},
                                          {"new=1 --anchor new=2", "anchored twice"}}) {
    CHECK_THAT(spar("ratings --anchor " + anchor).err, says(message));
  }
}

TEST_CASE_METHOD(League, "Games that are only played again count once in the ratings") {
  play("{name: a, limit: {nodes: 40}}, {name: b}");
  const Json once = rated()["a"];
  play("{name: b}, {name: a, limit: {nodes: 40}}", "", 20);
  CHECK(rated()["a"]["elo95"] == once["elo95"]);
  play("{name: a, limit: {nodes: 40}}, {name: b}", "seed: 2");
  CHECK(rated()["a"]["games"] == 80);
}

TEST_CASE_METHOD(League, "A small book in another order is no new evidence") {
  write("book.pgn",
        "1. d1-b3\n1. b1-b3\n1. c1-c3\n1. b1-d3\n1. c1xa3\n1. d1-d3\n1. c1-e3\n1. d1-f3");
  const auto interval_after = [&](int seed) {
    play("{name: a, weights: {base: tuned, central: 0}}, {name: b}",
         fmt::format("start_from: {{book: book.pgn}}, seed: {}", seed), 16);
    return rated()["a"]["elo95"].get<double>();
  };
  const double once = interval_after(1);
  CHECK_THAT(interval_after(2), WithinAbs(once, 1e-6));
}

TEST_CASE_METHOD(League, "One anchor holds a program at each of its limits") {
  for (const std::string limit : {"limit: {nodes: 20}", "limit: {nodes: 40}"})
    play(fmt::format("{{name: a, weights: {{base: tuned, tempo: 0}}, {0}}}, {{name: b, {0}}}",
                     limit));
  const Json list = rated("--anchor b=1500");
  CHECK(list["b at 20 nodes"]["elo"] == 1500);
  CHECK(list["b at 40 nodes"]["elo"] == 1500);
}

TEST_CASE_METHOD(League, "Other rules make a list apart, and an unbeaten player has a bound") {
  play("{name: a, limit: {nodes: 40}}, {name: b}");
  play("{name: c, limit: {nodes: 3000}}, {name: d, weights: plain}", "rules: {repetitions: 3}", 6);
  const Json list = rated();
  CHECK(list["a"]["group"] != list["c"]["group"]);
  CHECK(list["c"]["elo"].is_null());
  CHECK(list["c"]["at_least"] < 0);  // Three pairs prove little.
  CHECK_THAT(spar("ratings").out,
             says("loa repetitions=3 (group 2)") && says("cannot be compared") && says("> -"));
  CHECK(rated("--game chess").empty());
}

TEST_CASE_METHOD(Repository, "A repository's Elo is shown by commit, however those were named") {
  const std::string first = commit(100, "cp engine.sh engine", "First step");
  const std::string second = commit(200, "cp engine.sh engine", "Second step");
  const std::string flags = " --engines engines.yaml --game loa --nodes 30 --games 4 --cores 1";
  REQUIRE(spar("match mine@" + second + " mine@" + first + flags).status == 0);
  REQUIRE(spar("match mine@main mine@" + first.substr(0, 7) + flags).status == 0);
  const Json list = spar("ratings --json --anchor mine@" + first + "=2500").json()["ratings"];
  REQUIRE(list.size() == 2);
  CHECK(list[0]["elo"] == 2500);
  CHECK_THAT(spar("ratings").out,
             says("mine by commit, at 30 nodes") && says("First step") && says("Second step"));
}

}  // namespace
}  // namespace spar
