#include "cli/patch/patch.h"

#include "engine/base/random.h"
#include "engine/base/words.h"
#include "tests/support/catch.h"

namespace spar {
namespace {

Patch patch_of(const std::string& source, const std::vector<TunedParameter>& parameters) {
  return make_patch(parameters, std::vector<SourceFile>{{"eval.h", source}});
}

std::string added_lines(const Patch& patch) {
  std::string lines;
  for (const std::string_view line : split(patch.diff, '\n')) {
    if (line.starts_with('+') && !line.starts_with("+++"))
      lines += std::string(line.substr(1)) + "\n";
  }
  return lines;
}

TEST_CASE("A patch changes a start value wherever it stands beside its name") {
  for (const std::string source :
       {"const int FutilityMargin = @;  // Was 100.\n", "#define FUTILITY_MARGIN @\n",
        "#define FutilityMargin (@)\n", "constexpr int kFutilityMargin{@};\n",
        "int a = 100, futility_margin = @, b = 100;\n", "pub const FUTILITY_MARGIN: i32 = @_i32;\n",
        "TUNE_INT(FutilityMargin, @, 0, 200);\n", "TUNE(int, FutilityMargin, @)\n",
        "add_option(\"Futility Margin\", @, 0, 200);\n",
        "o[\"Futility Margin\"] << Option(@, 0, 200);\n",
        "futility_margin = @;\nputs(\"option name Futility Margin type spin default @\");\n",
        "  futility_margin: @,\n",
        "int FutilityMargin = @;\nOption o(\"FutilityMargin\", @, 0, 200);\n",
        "  .futility_margin = @,\r\n"}) {
    const auto with = [&](const char* value) {
      std::string text;
      for (const char c : source) text += c == '@' ? std::string(value) : std::string(1, c);
      return text;
    };
    const std::string uses =
        "/* FutilityMargin = 100; */ if (FutilityMargin == 100) max(FutilityMargin, 100);\n"
        "x = y ? FutilityMargin : 100; clamp_to(\"FutilityMargin\", 100);\n";
    CHECK(added_lines(patch_of(with("100") + uses, {{"Futility Margin", 100, -7}})) == with("-7"));
  }
  CHECK(added_lines(patch_of("float lmr = .75f;\n", {{"lmr", 0.75, 1}})) == "float lmr = 1.0f;\n");
}

TEST_CASE("A patch finds items by their indices and phase, and keeps a table's columns") {
  const Patch patch = patch_of(
      "const int Pair = S( 33,110);\nconst int Mobility[2][3] = {\n  { S(-44,-139), S(  0,  0) "
      "},\n  { S(  5,  5), S( -1, 12), S(  5,  5) },\n};\n"
      "const T: [[i16; 3]; 2] = [[1, 2, 3], [4, 5, 6]];\n",
      {{"PairEg", 110, 9},
       {"Mobility_0_0_mg", -44, 7},
       {"Mobility[1][2].eg", 5, -120},
       {"Mobility_mg_1_1", -1, 100},
       {"T4", 5, 50}});
  CHECK(patch.unplaced.empty());
  CHECK(added_lines(patch) ==
        "const int Pair = S( 33,  9);\n  { S(  7,-139), S(  0,  0) },\n  { S(  5,  5), S(100, 12), "
        "S(  5,-120) },\n"
        "const T: [[i16; 3]; 2] = [[1, 2, 3], [4, 50, 6]];\n");
}

TEST_CASE("A patch finds a phase by its field or its table") {
  const Patch patch = patch_of(
      "S A = {.mg = 1, .eg = 2};\nconst B: S = S { mg: 3, eg: 4 };\nint CMg[] = {5, 6}, CEg[] = "
      "{5, 6};\n",
      {{"A_eg", 2, 7}, {"B_mg", 3, 8}, {"C_1_eg", 6, 9}});
  CHECK(added_lines(patch) ==
        "S A = {.mg = 1, .eg = 7};\nconst B: S = S { mg: 8, eg: 4 };\nint CMg[] = {5, 6}, CEg[] = "
        "{5, 9};\n");
}

TEST_CASE("A patch leaves whatever is in doubt, and says why") {
  const auto doubt = [](const std::string& source, const std::vector<TunedParameter>& parameters) {
    const Patch patch = patch_of(source, parameters);
    CHECK(patch.diff.empty());
    return patch.unplaced.at(0);
  };
  CHECK(doubt("\nint A = 11;", {{"A", 10, 12}}) == "A (10 to 12): eval.h:2 has 11");
  for (const char* source : {"int A = 10 * 2;", "int A = -B + 10;", "int AB = 10;", "int A = 0x10;",
                             "TUNE(A, 10, 50, 10)", "A[1] = 10;", "int A = B[10];"})
    CHECK_THAT(doubt(source, {{"A", 10, 12}}), says("no definition"));
  CHECK_THAT(doubt("#if X\nint A = 10;\n#else\nint A = 10;\n#endif", {{"A", 10, 12}}),
             says("eval.h:2 and eval.h:4"));
  CHECK_THAT(doubt("#if X\nint A = 10;\n#else\nint A = 5;\n#endif", {{"A", 10, 12}}),
             says("eval.h:4 has 5"));
  CHECK_THAT(doubt("int b = 10; puts(\"option name A type spin default 10\");", {{"A", 10, 12}}),
             says("only prints"));
  // These count from 1.
  CHECK_THAT(doubt("int A[] = {5, 5, 7};", {{"A1", 5, 6}, {"A2", 5, 5}}), says("other items"));
  CHECK_THAT(doubt("int A_B = 5;", {{"A B", 5, 6}, {"AB", 5, 7}}), says("the same place"));
}

TEST_CASE("A patch is a unified diff, down to a missing last newline") {
  CHECK(patch_of("a = 1;\n2\n3\n4\n5\n6\n7\n8\n9\nb = 1;", {{"a", 1, 2}, {"b", 1, 3}}).diff ==
        "--- a/eval.h\n+++ b/eval.h\n@@ -1,4 +1,4 @@\n-a = 1;\n+a = 2;\n 2\n 3\n 4\n"
        "@@ -7,4 +7,4 @@\n 7\n 8\n 9\n-b = 1;\n\\ No newline at end of file\n+b = 3;\n\\ No "
        "newline at end of file\n");
}

TEST_CASE("No source makes a patch fail, and each value is placed or listed") {
  constexpr std::array kPieces = {"A", "A_1", " ", "\n", "=",        "(",    ")",  "{",
                                  "}", "[",   "]", ",",  ";",        ":",    "-",  "7",
                                  "7", "\"",  "'", "/*", "#define ", "TUNE", "\\", "int "};
  Random random(1);
  int placed = 0;
  for (int trial = 0; trial < 20'000; ++trial) {
    std::string source;
    for (int size = random.below(12); size > 0; --size)
      source += kPieces.at(random.below(kPieces.size()));
    const Patch patch = patch_of(source, {{"A", 7, 8}, {"A_1", 7, 9}});
    REQUIRE(patch.placed + std::ssize(patch.unplaced) == 2);
    REQUIRE(patch.diff.empty() == (patch.placed == 0));
    placed += static_cast<int>(patch.placed);
  }
  CHECK(placed > 0);
}

}  // namespace
}  // namespace spar
