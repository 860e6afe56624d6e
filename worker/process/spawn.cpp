#include "worker/process/spawn.h"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <span>
#include <system_error>

#include <fmt/core.h>

namespace spar {
namespace {

// The descriptor of Spawned::lifeline in the child: far from those that scripts use.
constexpr int kLifeline = 187;

struct Pipe {
  Descriptor reading;
  Descriptor writing;
};

Pipe open_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot open a pipe");
  return {.reading = Descriptor(ends[0]), .writing = Descriptor(ends[1])};
}

void control(const Descriptor& file, int command, int value) {
  if (fcntl(file.number(), command, value) != 0) {  // NOLINT(*-vararg)
    throw std::system_error(errno, std::generic_category(), "cannot set up a pipe");
  }
}

std::vector<char*> pointers_to(Words& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

// Git sets its variables for hooks, `bisect run` and `rebase -x`. Inherited, they would make our
// git commands, and a build's, act on the user's own repository.
constexpr auto kWithheldVariables = std::to_array<std::string_view>({
    "SPAR_TOKEN",
    "SPAR_WORKER_TOKEN",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_CONFIG",
    "GIT_DIR",
    "GIT_GRAFT_FILE",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_INTERNAL_SUPER_PREFIX",
    "GIT_NAMESPACE",
    "GIT_NO_REPLACE_OBJECTS",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
    "GIT_QUARANTINE_PATH",
    "GIT_REPLACE_REF_BASE",
    "GIT_SHALLOW_FILE",
    "GIT_WORK_TREE",
});

Words environment() {
  Words entries;
  for (char* const* entry = environ; *entry != nullptr; entry = std::next(entry)) {
    const std::string_view text = *entry;
    if (std::ranges::count(kWithheldVariables, text.substr(0, text.find('='))) == 0)
      entries.emplace_back(text);
  }
  return entries;
}

// The process gets `files` as its descriptors 0, 1, 2 and kLifeline.
pid_t start(const Program& program, std::span<const int> files, Terminal terminal) {
  Words words = program.args;
  words.insert(words.begin(), program.file);
  Words entries = environment();
  const std::vector<char*> arguments = pointers_to(words);
  const std::vector<char*> variables = pointers_to(entries);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int number = 0; number < std::ssize(files); ++number)
    posix_spawn_file_actions_adddup2(&actions, files[number], number);
  posix_spawn_file_actions_addclosefrom_np(&actions, static_cast<int>(files.size()));
  posix_spawn_file_actions_adddup2(&actions, 3, kLifeline);
  posix_spawn_file_actions_addclose(&actions, 3);
  if (!program.folder.empty())
    posix_spawn_file_actions_addchdir_np(&actions, program.folder.c_str());

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(
      &attributes, POSIX_SPAWN_SETSIGDEF |
                       (terminal == Terminal::kKeep ? POSIX_SPAWN_SETPGROUP : POSIX_SPAWN_SETSID));

  pid_t id = 0;
  const int error = posix_spawn(&id, program.file.c_str(), &actions, &attributes, arguments.data(),
                                variables.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error == 0) return id;
  const bool blames_script =
      error == ENOEXEC || (error == ENOENT && access(program.file.c_str(), F_OK) == 0);
  throw std::system_error(
      error, std::generic_category(),
      fmt::format("'{}'{}", program.file.string(),
                  blames_script
                      ? " (a script needs a #! line that names its interpreter, without CRLF)"
                      : ""));
}

}  // namespace

Spawned spawn(const Program& program, Terminal terminal) {
  Pipe input = open_pipe();
  Pipe output = open_pipe();
  Pipe errors = open_pipe();
  for (const Descriptor* ours : {&input.writing, &output.reading, &errors.reading})
    control(*ours, F_SETFL, O_NONBLOCK);

  // A pipe can signal a process group when its last writer closes, and the signal can be SIGKILL.
  // Unlike PR_SET_PDEATHSIG, that reaches an engine behind a wrapper script too.
  Pipe lifeline = open_pipe();
  control(lifeline.reading, F_SETSIG, SIGKILL);
  control(lifeline.reading, F_SETFL, O_ASYNC);

  const std::array files = {input.reading.number(), output.writing.number(),
                            errors.writing.number(), lifeline.reading.number()};
  const pid_t id = start(program, files, terminal);
  control(lifeline.reading, F_SETOWN, -id);
  return {.id = id,
          .input = std::move(input.writing),
          .output = std::move(output.reading),
          .errors = std::move(errors.reading),
          .input_kept = std::move(input.reading),
          .lifeline = std::move(lifeline.writing)};
}

}  // namespace spar
