#pragma once

#include <string>

#include "engine/base/words.h"
#include "tests/support/process.h"

namespace spar {

// A folder with the example configs, in which to run spar.
struct Shell : Scratch {
  Shell() {
    for (const std::string kind : {"tune", "match", "openings"}) {
      write(kind + ".yaml", contents_of(source_path("configs/loa-" + kind + ".yaml")));
    }
  }

  static std::vector<std::string> words(const std::string& command) {
    const auto pieces = split_words(command);
    return {pieces.begin(), pieces.end()};
  }

  Outcome spar(const std::string& command) const {  // NOLINT(*-nodiscard)
    return run_spar(*this, words(command));
  }
};

}  // namespace spar
