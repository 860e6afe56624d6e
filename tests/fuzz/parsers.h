#pragma once

#include <cstddef>
#include <cstdint>

// Gives bytes to one of our parsers. The first is a letter that picks the parser, and the second
// picks the game. Anything that this throws is a fault.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);
