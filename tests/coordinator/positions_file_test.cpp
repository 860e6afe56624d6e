#include "coordinator/runs/tune/positions_file.h"

#include <fmt/core.h>

#include "engine/games/registry.h"
#include "tests/support/catch.h"

namespace spar {
namespace {

constexpr std::string_view kAfterE4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -";

Samples chess_samples(const std::string& text) {
  return read_positions_file(*make_game(find_game("chess")),
                             {"set.epd", std::make_shared<std::string>(text)});
}

TEST_CASE("Each way to label a position gives the same sample") {
  const std::string clean = digest_of_samples(chess_samples(fmt::format("{} [1.0]", kAfterE4)));
  for (const char* form : {R"({} c9 "1-0";)",
                           R"({} bm e5; id "a, b"; c9 "1-0";)",
                           "{} 0 1 [1.0] 35",
                           "{} [1-0]",
                           "{} 0 1 | -35 | 1.0",
                           "{}|1",
                           "{} 1-0",
                           "{} 0 1 1.0",
                           "{}; 1-0",
                           R"({} "1-0";)",
                           "fen,result\r\n\"{}\",1\r\n",
                           "FEN;Score;Result\n{};12;1,0",
                           "{}\t1-0",
                           "fen,result,in_check\n{},1,0",
                           "sep=;\nResult;FEN\n1-0;{}",
                           "{},12,1.0,",
                           "{} | 12 | 1.0 | 0",
                           R"({} c2 "1.000";)",
                           "{} c0 games; c1 1-0;",
                           "\xEF\xBB\xBF# A note\n\n  {} [1]  \n\n"}) {
    CAPTURE(form);
    const Samples samples = chess_samples(fmt::format(fmt::runtime(form), kAfterE4));
    CHECK(digest_of_samples(samples) == clean);
    CHECK(samples.at(0).label.result == 0);  // For Black, who is to move.
  }
  CHECK(chess_samples(fmt::format(R"({} c9 "1/2-1/2";)", kAfterE4))[0].label.result == 0.5);
}

TEST_CASE("A position without a clear result is refused, with its line") {
  const auto refused = [](std::string_view rest) {
    return refusal([&] { return chess_samples(fmt::format("{0} [0.5]\n{0}{1}", kAfterE4, rest)); });
  };
  CHECK_THAT(refused(" 0 1"), says("set.epd:2") && says("needs a result"));
  CHECK_THAT(refused(" [-1]"), says("set.epd:2") && says("'-1' is no result"));
  CHECK_THAT(refused(" | 1.0 | 35"), says("'35' is no result"));
  CHECK_THAT(refusal([] { return chess_samples("8/8/8/8 w - - [1.0]"); }), says("set.epd:1"));
  CHECK_THAT(refusal([] { return chess_samples("fen,a,b"); }), says("no column is named result"));
  std::string alike;
  for (int line = 0; line < 100; ++line) alike += fmt::format("{},0\n", kAfterE4);
  CHECK_THAT(refusal([&] { return chess_samples(alike); }), says("the same result"));
  CHECK_THAT(refusal([] { return chess_samples("1. e4 e5 *"); }), says("no position to fit"));
}

TEST_CASE("A game gives its quiet positions after the first eight plies") {
  const Samples samples = chess_samples(
      "1. e4 e5 2. Ke3 1-0\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Nxe4 6. d4 0-1\n");
  REQUIRE(samples.size() == 2);
  CHECK(samples[0].position.position.starts_with(
      "r1bqkb1r/1ppp1ppp/p1n2n2/4p3/B3P3/5N2/PPPP1PPP/RNBQK2R w"));
  CHECK(samples[0].label.result == 0);
  CHECK(samples[1].label.mover == kFirst);
}

TEST_CASE("A file of too many positions is sampled from end to end") {
  std::string text;
  for (int line = 0; line < 300'000; ++line) text += line < 200'000 ? "a|0\n" : "b|1\n";
  const Samples samples = read_positions_file(*make_game(find_game_of_run("external")),
                                              {"set", std::make_shared<std::string>(text)});
  REQUIRE(std::ssize(samples) == kMostPositions);
  const auto late = std::ranges::count(std::span(samples).first(3000), 1,
                                       [](const Sample& sample) { return sample.label.result; });
  CHECK_THAT(static_cast<double>(late), WithinAbs(1000, 100));
}

}  // namespace
}  // namespace spar
