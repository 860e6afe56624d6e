#pragma once

namespace spar {

// Where this checkout and its programs are. Only paths.cpp is told, so the other sources compile
// alike in any checkout, and can come from the compiler's cache.
extern const char* const kSourceFolder;
extern const char* const kSpar;
extern const char* const kMockEngine;
extern const char* const kWrongWorker;

}  // namespace spar
