#include "worker/process/process_group.h"

#include <unistd.h>

#include <fstream>
#include <set>

#include <fmt/format.h>

#include "engine/base/digest.h"
#include "engine/base/words.h"

namespace spar {
namespace {

std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> entries;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    entries.push_back(entry->path());
  return entries;
}

// Its program, and each argument as if that were a file.
std::vector<std::filesystem::path> files_named_by(const std::filesystem::path& process) {
  std::vector<std::filesystem::path> files;
  std::ifstream words(process / "cmdline");
  for (std::string word; std::getline(words, word, '\0');)
    files.push_back(files.empty() ? process / "exe" : process / "cwd" / word);
  return files;
}

}  // namespace

std::vector<std::filesystem::path> processes_of(pid_t group) {
  std::vector<std::filesystem::path> processes = entries_of("/proc");
  std::erase_if(processes, [&](const std::filesystem::path& entry) {
    const auto id = plain_integer(entry.filename().string());
    return !id || getpgid(static_cast<pid_t>(*id)) != group;
  });
  return processes;
}

std::vector<std::filesystem::path> threads_of(const std::filesystem::path& process) {
  return entries_of(process / "task");
}

std::string digest_of_started(pid_t group, const Program& wrapper) {
  std::set<std::string> digests;
  std::error_code error;
  for (const std::filesystem::path& process : processes_of(group)) {
    if (equivalent(process / "exe", wrapper.file, error)) continue;
    for (const std::filesystem::path& name : files_named_by(process)) {
      const std::filesystem::path file = canonical(name, error);
      if (error || file.parent_path() == "/usr/bin" || file.parent_path() == "/bin" ||
          equivalent(file, wrapper.file, error))
        continue;
      if (const auto digest = digest_of_input(file.string(), "")) digests.insert(*digest);
    }
  }
  return digests.empty() ? "" : digest_of_bytes(fmt::format("{}", fmt::join(digests, " ")));
}

}  // namespace spar
