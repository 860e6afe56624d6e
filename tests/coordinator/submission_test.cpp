#include <nlohmann/json.hpp>

#include "coordinator/runs/identity.h"
#include "coordinator/runs/load_config.h"
#include "coordinator/runs/resolved_config.h"
#include "coordinator/store/store.h"
#include "engine/base/digest.h"
#include "engine/records/book.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"

namespace spar {
namespace {

Submission alone(const std::string& yaml) {
  return {.config = "run.yaml", .files = {{"run.yaml", std::make_shared<std::string>(yaml)}}};
}

TEST_CASE(
    "A submission carries all that its config reads, through the store, and is the same run") {
  const Scratch home;
  Store store(home.path("db"), Store::Access::kCreate);
  std::string identity;
  {
    const Scratch folder;
    std::filesystem::create_directory(folder.path("sub"));
    folder.write("sub/w.yaml", "base: ../base.csv\nquads: 3");
    folder.write("base.csv", "tempo, 5");
    folder.write("p.csv", "quads, 3, 0, 9");
    folder.write("book.txt", "d1-b3\n\n" + std::string(3 << 20, '\n') + "b1-b3");
    const std::string file =
        folder.write("run.yaml",
                     "{game: loa, start_from: {book: book.txt}, players: [{weights: sub/w.yaml}], "
                     "tune: {games: 2, method: spsa}}");
    const std::vector<std::string> overrides = {"tune.parameters=" + folder.path("p.csv")};
    identity = identity_of(resolved_json(load_config(file, "tune", overrides)));
    const Submission packed = pack_config(file, overrides).first;
    CHECK(packed.files.size() == 5);
    store.transact([&] { store.set_submission(1, &packed); });
  }
  CHECK(identity_of(resolved_json(unpack_config(store.submission(1)))) == identity);

  CHECK(store.file_part(digest_of_bytes("tempo, 5"), 0) == "tempo, 5");
  store.delete_run(1);
  CHECK(store.file_part(digest_of_bytes("tempo, 5"), 0).empty());
}

TEST_CASE("A submitted config reads no file of the coordinator's, and names no program") {
  const Scratch folder;
  const std::string there = folder.write("there.yaml", "quads: 1");
  const auto why = [](const std::string& keys) {
    return refusal([&] { return unpack_config(alone("{game: loa, " + keys + "}")); });
  };
  for (const std::string& keys :
       {"tune: {games: 2}, players: [{weights: " + there + "}]",
        "tune: {games: 2}, players: [{weights: {base: " + there + "}}]",
        "tune: {games: 2}, start_from: {book: " + there + "}",
        "tune: {games: 2, parameters: " + there + "}",
        "match: {games: 2}, players: [{}, {engine: e, options: " + there + "}]"}) {
    CHECK_THAT(why(keys), says("run.yaml:1: there is no file"));
  }
  CHECK_THAT(why("match: {games: 2}, players: [{}, {command: /bin/sh}]"),
             says("cannot use command"));
  CHECK_THAT(refusal([&] { return unpack_config({.config = there}); }), says("no such file"));

  Submission nested = alone("{game: loa, tune: {games: 2}, players: [{weights: w.yaml}]}");
  nested.files["w.yaml"] = std::make_shared<std::string>("base: " + there);
  CHECK_THAT(refusal([&] { return unpack_config(nested); }), says("w.yaml:1: there is no file"));
  nested.overrides = {"players.0.weights=" + there};
  CHECK_THAT(refusal([&] { return unpack_config(nested); }), says("there is no file"));

  const Config config = unpack_config(alone(
      "{game: loa, match: {games: 2}, players: [{engine: e, options: {Net: " + there + "}}, {}]}"));
  CHECK(config.players[0]->external->option_files.empty());
}

TEST_CASE("Submitted runs share a book that has the same contents and is read alike") {
  const auto book_of = [](const std::string& keys, const std::string& lines) {
    const auto config = std::make_shared<std::string>(
        "{game: loa, players: [{}, {}], match: {games: 2}, " + keys + "}");
    return unpack_config(
               {.config = "c",
                .files = {{"c", config}, {"b.pgn", std::make_shared<std::string>(lines)}}})
        .start_from.book;
  };
  const std::string lines = "1. d1-b3 h4-f2 *\n1. c1-c3 *\n";
  const auto first = book_of("start_from: {book: b.pgn}", lines);
  CHECK(book_of("start_from: {book: b.pgn}, seed: 2", lines) == first);
  CHECK(book_of("start_from: {book: b.pgn}", "1. b1-b3 *\n")->size() == 1);
  CHECK(book_of("start_from: {book: b.pgn, book_plies: 1}", lines)->text() != first->text());
  CHECK(book_of("rules: {max_plies: 2}, start_from: {book: b.pgn}", lines) != first);
}

}  // namespace
}  // namespace spar
