#pragma once

#include <sys/types.h>

#include <cstdint>

#include "engine/base/program.h"
#include "worker/process/descriptor.h"

namespace spar {

// Our ends of a process just started. None of them blocks.
struct Spawned {
  pid_t id = 0;  // Of the process, and of its group.
  Descriptor input;
  Descriptor output;
  Descriptor errors;
  // The process's own end of `input`. While it is open, no write to a dead process raises SIGPIPE.
  Descriptor input_kept;
  // When this closes, the kernel kills the whole group, however spar came to its end.
  Descriptor lifeline;
};

// Without a terminal, a tool that wants a password fails rather than waits.
enum class Terminal : std::uint8_t { kKeep, kNone };

// Starts a program in a process group of its own, which Ctrl-C does not reach, with no other file
// of ours open, and without our tokens or the variables that tie git to one repository. Throws
// std::system_error.
Spawned spawn(const Program& program, Terminal terminal);

}  // namespace spar
