#include <array>

#include "engine/base/names.h"
#include "engine/base/text_file.h"
#include "engine/base/words.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/process.h"

namespace spar {
namespace {

using std::string_literals::operator""s;

TEST_CASE("A number has at most one sign") {
  CHECK(plain_integer("+5") == 5);
  CHECK(plain_integer("-5") == -5);
  CHECK_FALSE(plain_integer("+-5"));
  CHECK_THAT(refusal([] { return parse_integer("n", "+-5", -9, 9); }), says("whole number"));
  CHECK_THAT(refusal([] { return parse_real("x", "+-5", -9, 9); }), says("number"));
}

TEST_CASE("Text reads the same in every encoding and line ending") {
  const Scratch scratch;
  const std::string utf16 =
      "\xff\xfe"s
      "a\0\r\0\n\0\r\0\n\0\xe9\0\x3d\xd8\x00\xde"s;
  for (const std::string& bytes : {
           "a\n\né😀\n"s,
           "a\r\n\r\né😀\r\n"s,
           "a\r\ré😀"s,
           "\ufeffa\n\n\ufeffé😀"s,
           utf16,
           utf16.substr(2),
           "\xfe\xff\0a\0\n\0\n\0\xe9\xd8\x3d\xde\x00"s,
           gzipped(utf16),
       }) {
    CHECK(read_text(scratch.write("file", bytes), 100) == "a\n\né😀\n");
  }
}

TEST_CASE("A file that is not readable text is refused with its name and the cause") {
  const Scratch scratch;
  const auto why = [&](const std::string& bytes) {
    return refusal([&] { return read_text(scratch.write("file", bytes), 1 << 22); });
  };
  CHECK_THAT(why("ab\ncd\0e"s), EndsWith("file:2: this is not a text file"));
  CHECK_THAT(why(gzipped("some text").substr(0, 15)), says("damaged or cut short"));
  CHECK_THAT(why("\xff\xfe\x3d\xd8z\0"s), says("broken character"));
  CHECK_THAT(why(std::string(TextFile::kLongestLine + 1, 'a')), says("a line is longer than"));
  CHECK_THAT(refusal([&] { return read_text(scratch.write("file", "a\nb\nc\n"), 4); }),
             says("longer than 4 bytes"));
  CHECK_THAT(refusal([&] { return read_text(scratch.path("none"), 4); }),
             EndsWith("none: cannot read: No such file or directory"));
  CHECK_THAT(refusal([&] { return read_text(scratch.path(), 4); }), says("Is a directory"));
}

TEST_CASE("A UTF-16 character may straddle the blocks in which a file is read") {
  const Scratch scratch;
  for (const std::string& start : {""s, "a\0"s}) {
    std::string bytes = "\xff\xfe" + start;
    std::string text = start.substr(0, 1);
    for (int i = 0; i < 40'000; ++i) {
      bytes += "\x3d\xd8\x00\xde"s;
      text += "😀";
    }
    CHECK(read_text(scratch.write("file", bytes), 1 << 20) == text + '\n');
    CHECK_THAT(refusal([&] { return read_text(scratch.write("file", bytes + 'a'), 1 << 20); }),
               says("broken character"));
  }
}

// What a compressor's command makes of `text`.
std::string compressed(const std::string& command, const std::string& text) {
  const Scratch scratch;
  scratch.write("text", text);
  REQUIRE(
      Process(scratch, {"-c", "cat text | " + command + " >packed"}, {}, "/bin/sh").wait().status ==
      0);
  return contents_of(scratch.path("packed"));
}

TEST_CASE("A compressed file reads as its text, and is refused unless it is whole") {
  const std::string command = GENERATE("gzip", "xz", "zstd", "pzstd -q");
  INFO(command);
  std::string text;
  for (int line = 0; line < 60'000; ++line) text += std::to_string(line * 7919) + '\n';
  const std::string packed = compressed(command, text);
  const Scratch scratch;
  const auto read = [&](const std::string& bytes) {
    return read_text(scratch.write("file", bytes), 1 << 22);
  };
  CHECK(read(packed) == text);
  CHECK(read(packed + packed) == text + text);
  CHECK(read_text({"sent", std::make_shared<std::string>(packed)}, 1 << 22) == text);

  for (const std::size_t size : {std::size_t{15}, packed.size() / 2, packed.size() - 1})
    CHECK_THAT(refusal([&] { return read(packed.substr(0, size)); }),
               says("file: the compressed data is damaged or cut short"));
  // The last bytes hold a checksum.
  for (const std::size_t place : {packed.size() / 2, packed.size() - 6}) {
    std::string damaged = packed;
    damaged[place] ^= 1;
    CHECK_THROWS_AS(read(damaged), InputError);
  }
  CHECK_THAT(refusal([&] { return read(compressed(command, std::string(1 << 21, 'a'))); }),
             says("a line is longer than"));
}

TEST_CASE("A compressed file cannot ask for much memory") {
  const Scratch scratch;
  for (const char* command : {"xz --lzma2=dict=192MiB,mf=hc3", "zstd --long=28"}) {
    const std::string packed = compressed(command, "a\n");
    CHECK_THAT(refusal([&] { return read_text(scratch.write("file", packed), 100); }),
               says("too much memory"));
  }
}

TEST_CASE("Whole numbers are read as people write them, and never guessed") {
  for (const char* text : {"20000", "+20000", "20_000", "2e4", "20000.0"}) {
    CHECK(parse_integer("n", text, 0, 99'999) == 20'000);
  }
  for (const char* text : {"", "1.5", "20.000", "20,000", "2k", "0x10", "nan", "inf", "-1",
                           "100000", "1e30", "99999999999999999999", "_1", "+-1"}) {
    CHECK_THAT(refusal([&] { return parse_integer("n", text, 0, 99'999); }),
               StartsWith("n must be a whole number from 0 to 99999, not"));
  }
  CHECK_THAT(refusal([] { return parse_real("x", "nan", 0, 1); }), says("x must be a number"));
}

TEST_CASE("A wrong name gets the nearest right one") {
  constexpr std::array<std::string_view, 3> kNames = {"nodes", "depth", "movetime"};
  CHECK(unknown_name("key", "nodse", kNames) == "unknown key 'nodse'; did you mean 'nodes'?");
  CHECK(unknown_name("key", "hash", kNames) ==
        "unknown key 'hash'; the choices are nodes, depth, movetime");
  CHECK_THAT(unknown_name("key", "MOVE", kNames), says("mean 'movetime'"));
}

TEST_CASE("A user's text cannot break a message's line") {
  CHECK(std::string(InputError({"a\nb", 3}, quote("\x1b[0m")).what()) == R"(a\x0ab:3: '\x1b[0m')");
  CHECK(quote(std::string(79, 'a') + "éé") == "'" + std::string(79, 'a') + "...'");
}

TEST_CASE("Plain text is valid UTF-8 without control characters") {
  CHECK(is_plain_text("a \"é\" € 😀"));
  for (const char* text : {"a\n", "\x7f", "\xc2\x9b", "\xe9", "\x80", "\xc0\xaf", "\xed\xa0\x80",
                           "\xf4\x90\x80\x80"}) {
    CHECK_FALSE(is_plain_text(text));
  }
}

}  // namespace
}  // namespace spar
