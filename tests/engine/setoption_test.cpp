#include "engine/protocol/setoption.h"

#include "tests/support/catch.h"

namespace spar {
namespace {

using Commands = std::vector<std::string>;

EngineOption declared_as(std::string_view line) {
  return EngineOption::read(line).value_or(EngineOption());
}

DeclaredOptions declaring(std::initializer_list<std::string_view> lines) {
  DeclaredOptions declared;
  for (const std::string_view line : lines) declared.add(declared_as(line));
  return declared;
}

TEST_CASE("An option's keywords are those of its type") {
  const EngineOption combo =
      declared_as("name Backup type combo default max var min var max var default var Use default");
  CHECK(combo.usual == "max");
  CHECK(combo.choices == Commands{"min", "max", "default", "Use default"});
  CHECK(declared_as("name A type combo var default var b default b").usual == "b");

  const EngineOption text = declared_as("name Note type string default the min of var max default");
  CHECK(text.usual == "the min of var max default");
  CHECK(text.takes_text());
  CHECK(declared_as("name Base type string default 0.5 min 0 max 1").usual == "0.5");

  const EngineOption spin = declared_as("name Book type max type spin max 9 default 1 min -2");
  CHECK(spin.name == "Book type max");
  CHECK(spin.min == -2);
  CHECK(spin.max == 9);
  CHECK(declared_as("name Base type float default 0.5").type == "float");
  for (const char* line : {"name type spin", "name A type", "name A", "type spin"})
    CHECK_FALSE(EngineOption::read(line));
}

TEST_CASE("Threads is 1 unless it is given, or the engine has no such option") {
  const DeclaredOptions automatic = declaring({"name threads type spin default 0 min 0 max 8"});
  CHECK(with_default_threads(automatic, {{"Hash", "4"}}) ==
        OptionValues{{"threads", "1"}, {"Hash", "4"}});
  CHECK(with_default_threads(automatic, {{"THREADS", "3"}}) == OptionValues{{"THREADS", "3"}});
  CHECK(with_default_threads(declaring({"name Threads type spin default 4 min 2 max 8"}), {}) ==
        OptionValues{{"Threads", "2"}});
  CHECK(with_default_threads(declaring({"name Threads type check"}), {}).empty());
  CHECK(with_default_threads({}, {}).empty());
}

TEST_CASE("One changed option sends all again but the slow ones, with numbers in declared order") {
  const DeclaredOptions declared =
      declaring({"name Hash type spin", "name Net type string", "name A type spin",
                 "name B type string", "name Apply type button", "name Ponder type check"});
  const auto sent = [&](const OptionValues& before, const OptionValues& values) {
    Commands commands = setoption_commands(declared, before, values);
    for (std::string& command : commands) command.erase(0, std::size("setoption name"));
    return commands;
  };
  const OptionValues first = {{"B", "0.5"},  {"Net", "a.nnue"}, {"A", "1"},
                              {"Hash", "4"}, {"Ponder", "no"},  {"Apply", ""}};
  CHECK(sent({}, first) == Commands{"Net value a.nnue", "Hash value 4", "Ponder value false",
                                    "A value 1", "B value 0.5", "Apply"});
  CHECK(sent(first, first).empty());
  OptionValues second = first;
  second[2].value = "2";
  CHECK(sent(first, second) == Commands{"Ponder value false", "A value 2", "B value 0.5", "Apply"});
  second[3].value = "8";
  CHECK(sent(first, second).front() == "Hash value 8");

  CHECK(sent({{"B", "1"}, {"Apply", ""}, {"Hash", "4"}, {"A", "1"}},
             {{"B", "1"}, {"Apply", ""}, {"Hash", "4"}, {"A", "2"}}) ==
        Commands{"B value 1", "Apply", "Hash value 4", "A value 2"});
}

TEST_CASE("The last number that an engine declares follows any other, even if it is not set") {
  const DeclaredOptions declared =
      declaring({"name Hash type spin default 1", "name A type spin default 1",
                 "name Z type spin default 7", "name Apply type button"});
  CHECK(setoption_commands(declared, {}, {{"A", "2"}, {"Apply", ""}}) ==
        Commands{"setoption name A value 2", "setoption name Z value 7", "setoption name Apply"});
  CHECK(setoption_commands(declared, {}, {{"Hash", "2"}}) ==
        Commands{"setoption name Hash value 2"});
}

TEST_CASE("Fifty thousand options are each found by name") {
  DeclaredOptions declared;
  OptionValues values;
  for (int i = 0; i < 50'000; ++i) {
    declared.add({.name = "Weight " + std::to_string(i), .type = "spin"});
    values.push_back({"weight  " + std::to_string(49'999 - i), "7"});
  }
  const Commands commands = setoption_commands(declared, {}, values);
  REQUIRE(commands.size() == 50'000);
  CHECK(commands.back() == "setoption name Weight 49999 value 7");
}

}  // namespace
}  // namespace spar
