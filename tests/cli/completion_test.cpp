#include "cli/arguments/completion.h"

#include "cli/commands/commands.h"
#include "engine/base/words.h"
#include "tests/support/catch.h"

namespace spar {
namespace {

// The words offered at the end of `line`.
std::string offers(std::string_view line) {
  std::string words;
  const std::string lines = completions(all_commands(), split(line, ' '));
  for (const std::string_view offer : split(lines, '\n')) {
    if (!offer.empty()) append_word(words, split(offer, '\t')[0]);
  }
  return words;
}

TEST_CASE("The shell is offered commands, flags and their values") {
  CHECK(offers("st") == "stop status stats");
  CHECK(offers("help re") == "resume report replay");
  CHECK(offers("--v") == "--version");
  CHECK(offers("tune --co") == "--cores");
  CHECK(offers("init ") == "tune match openings selfplay");
  CHECK(offers("init tune pillar-") == "pillar-dice pillar-dice-6");
  CHECK(offers("perft --depth 3 --json l") == "loa");
  CHECK(offers("export latest --format p") == "pgn positions polyglot patch");
  CHECK(offers("export latest --format=p") ==
        "--format=pgn --format=positions --format=polyglot --format=patch");
  CHECK(offers("perft --rule a=b --depth=3 l") == "loa");
  CHECK(offers("games loa ") == "--json --help");
}

TEST_CASE("Where a file or free text goes, the shell is offered nothing") {
  for (const char* line :
       {"tune ", "tune t.yaml --db ", "stats --elo0 -", "launch slurm -- --", "nonsense "})
    CHECK(offers(line).empty());
}

TEST_CASE("Every command has an example of itself, whose flags it takes") {
  for (const Command& command : all_commands()) {
    INFO(command.name);
    CHECK_THAT(std::string(command.example), says("spar " + std::string(command.name)));
    for (const std::string_view word : split_words(command.example)) {
      if (word == "--") break;
      if (word.starts_with("--"))
        CHECK(std::ranges::count(command.options, word, &Option::name) == 1);
    }
  }
}

}  // namespace
}  // namespace spar
