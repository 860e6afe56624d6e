#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments/command.h"

namespace spar {

// What `spar complete WORDS...` prints for a shell: a line for each way to finish the last of the
// words after `spar`, with any description after a tab. With no lines, the shell offers files.
std::string completions(std::span<const Command> commands, std::vector<std::string_view> words);

}  // namespace spar
