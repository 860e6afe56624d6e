// Other people's engines, as programs.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spar {

using Words = std::vector<std::string>;

// A command line. It never passes through a shell.
struct Program {
  std::filesystem::path file;
  Words args;
  std::filesystem::path folder;  // In which it runs.

  bool operator==(const Program&) const = default;
};

// The absolute path of a command: the file of that name in `folder`, or for a bare name, on PATH.
// Throws InputError unless that is an executable file.
std::filesystem::path find_program(const std::string& command, const std::filesystem::path& folder);

// A hash of the program's contents and arguments, equal on any machine that has the same.
// Throws InputError.
std::string digest_of(const Program& program);

// Whether its extension is that of a network or settings, not of code.
bool is_named_as_data(const std::filesystem::path& file);

// A hash of the file that an argument or an option's value names, if it is one that decides how an
// engine plays: a program, script, network or settings, but not a log. Throws InputError.
std::optional<std::string> digest_of_input(std::string_view word,
                                           const std::filesystem::path& folder);

}  // namespace spar
