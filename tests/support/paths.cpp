#include "tests/support/paths.h"

namespace spar {

const char* const kSourceFolder = SPAR_SOURCE_DIR;
const char* const kSpar = SPAR_BINARY;
const char* const kMockEngine = SPAR_MOCK;
const char* const kWrongWorker = SPAR_WRONG_WORKER;

}  // namespace spar
