#include <set>

#include "engine/base/program.h"
#include "tests/support/arena.h"
#include "tests/support/catch.h"

namespace spar {
namespace {

std::multiset<std::string> records_in(const std::string& bytes) {
  std::multiset<std::string> records;
  for (std::size_t i = 0; i < bytes.size(); i += 32) records.insert(bytes.substr(i, 32));
  return records;
}

TEST_CASE_METHOD(Arena, "Training data has the run's positions, from the store or a coordinator") {
  write("s.yaml", "{game: chess960, limit: {nodes: 100}, selfplay: {positions: 1500}}");
  const Json result = spar("selfplay s.yaml --json --cores 1 --pin").json();
  const std::size_t positions = result["positions"];
  CHECK(result["positions_per_second"] > 0);
  CHECK(spar("export latest --format viriformat").out.size() ==
        (4 * positions) + (36 * games().size()));
  CHECK(spar("export latest --format marlinformat --all").out.size() == 32 * positions);

  const Outcome quiet = spar("export latest --format bulletformat");
  CHECK_THAT(quiet.err, says("in check") && says("before a capture or promotion"));
  CHECK(quiet.out.size() < 32 * positions);
  const Outcome mixed = spar("export latest --format bulletformat --shuffle");
  CHECK(mixed.out != quiet.out);
  CHECK(records_in(mixed.out) == records_in(quiet.out));
  CHECK_THAT(spar("export latest --format viriformat --shuffle").err, says("single positions"));

  const Process server(*this, words("serve --listen 127.0.0.1:0"));
  const Outcome remote =
      spar("export latest --format bulletformat --shuffle --connect " + server.address());
  CHECK(remote.out == mixed.out);
  CHECK(remote.err == mixed.err);
}

TEST_CASE_METHOD(Arena, "Binary data is not written to a terminal") {
  const std::string command = std::string(kSpar) + " export latest --format viriformat";
  const Outcome outcome =
      Process(*this, {"-qec", command, "/dev/null"}, {}, find_program("script", ".")).wait();
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.out, says("viriformat is binary"));
}

TEST_CASE_METHOD(Arena, "Games that a fault ended, or that repeat another, are no training data") {
  REQUIRE(match(mock("even-crash", "", "ataxx"), "game: ataxx").json()["faults"] == 1);
  CHECK_THAT(spar("export latest --format bulletformat").err, says("of games that a fault ended"));
  REQUIRE(match("{name: twin}", "game: ataxx").status == 0);
  const Outcome outcome = spar("export latest --format bulletformat --all");
  CHECK(outcome.out.size() == 32 * games().at(0)["scores"].size());
  CHECK_THAT(outcome.err, says("of repeated games"));
}

TEST_CASE_METHOD(Arena, "An Ataxx engine is spoken to in UAI, and plays as it does within spar") {
  const Json result = match(mock("plain", "", "ataxx"), "game: ataxx").json();
  CHECK(result["matches"][0]["pairs"] == Json{0, 0, 1, 0, 0});
  CHECK(games().at(0)["moves"] == games().at(1)["moves"]);
  CHECK(heard("uainewgame").size() == 2);
  CHECK(heard("position fen ").size() == heard("go ").size());
  CHECK_THAT(match(mock("plain", "protocol: uai")).err, says("protocol of the game ataxx"));
}

TEST_CASE_METHOD(Arena, "Self-play by an engine that sends no scores fails within a few games") {
  write("s.yaml", "{game: loa, limit: {nodes: 20}, selfplay: {games: 1000}, players: [" +
                      mock("scoreless") + "]}");
  const Outcome outcome = spar("selfplay s.yaml --cores 1");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, says("training data needs its scores"));
}

struct GenfensArena : Arena {
  // `generate` is the shell command for `genfens`, which has its words as arguments.
  [[nodiscard]] Outcome selfplay(const std::string& generate, const std::string& keys = "") const {
    write_script("engine",
                 fmt::format("[ $# = 0 ] && exec '{}' chess plain\necho \"$*\" >>heard.log\n{}",
                             kMockEngine, generate));
    write("s.yaml", fmt::format("{{game: chess, rules: {{max_plies: 6}}, limit: {{nodes: 50}}, "
                                "players: [{{command: ./engine}}], "
                                "start_from: {{genfens: plies 8, {}}}, selfplay: {{games: 4}}}}",
                                keys));
    return spar("selfplay s.yaml --json --cores 1");
  }
};

TEST_CASE_METHOD(GenfensArena,
                 "An engine's genfens gives openings, each once and within the window") {
  const std::string generate = R"(for rank in P7 1P6 P7 2P5 QQ6 3P4 4P3; do
    echo "info string genfens 4k3/p7/8/8/8/8/$rank/4K3 w - - 0 1"; done)";
  REQUIRE(selfplay(generate, "scores: [0, 500]").status == 0);
  std::string ranks;
  for (const Json& game : games())
    append_word(ranks, split(game["position"].get<std::string>(), '/')[6]);
  CHECK_FALSE(games().at(0).contains("milliseconds"));
  CHECK(ranks == "P7 1P6 2P5 3P4");
  CHECK_THAT(heard("genfens 128 seed ").at(0), EndsWith(" book None plies 8 quit"));
}

TEST_CASE_METHOD(GenfensArena, "A genfens that gives no position fails the run, and says why") {
  const auto [generate, cause] = GENERATE(Catch::Generators::table<std::string, std::string>({
      {"echo unknown command", "printed no line `info string genfens FEN`"},
      {"echo info string genfens 8/8 w", "but a position has 8 ranks"},
      {"exit 3", "exited with status 3"},
  }));
  const Outcome outcome = selfplay(generate);
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, says(cause));
}

TEST_CASE_METHOD(Arena, "A run with tablebases is left to workers that have them") {
  write("s.yaml", "{game: chess, adjudicate: {tablebases: 3}, selfplay: {games: 2}}");
  CHECK_THAT(spar("selfplay s.yaml").err, says("give --syzygy FOLDER"));
  CHECK_THAT(spar("selfplay s.yaml --syzygy .").err, says("no Syzygy tables here"));
  CHECK_FALSE(std::filesystem::exists(path("spar.db")));

  const Process coordinator(*this, words("selfplay s.yaml --cores 0"));
  const Outcome worker = spar("worker --cores 1 --connect " + coordinator.address());
  CHECK(worker.status == 1);
  CHECK_THAT(worker.err, says("needs Syzygy tables of 3 men"));
}

TEST_CASE_METHOD(Arena, "Games are not pinned to more cores than there are") {
  write("s.yaml", "{game: loa, selfplay: {games: 2}}");
  CHECK_THAT(spar("selfplay s.yaml --pin --cores 4096").err,
             says("--cores is 4096, but spar may use"));
}

}  // namespace
}  // namespace spar
