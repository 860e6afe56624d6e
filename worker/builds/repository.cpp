#include "worker/builds/repository.h"

#include <map>

#include <fmt/format.h>

#include "engine/base/detailed_error.h"
#include "engine/base/digest.h"
#include "engine/base/names.h"
#include "engine/base/words.h"
#include "worker/builds/bench.h"
#include "worker/builds/cache.h"
#include "worker/process/tool.h"

namespace spar {
namespace {

// The lines of its output.
Words run_git(Words arguments, const std::filesystem::path& folder, Duration patience,
              const std::atomic<bool>& stop) {
  Words lines;
  try {
    run_tool({.file = find_program("git", folder), .args = std::move(arguments), .folder = folder},
             patience, stop, [&](std::string_view line) { lines.emplace_back(line); });
  } catch (const InputError& error) {
    throw DetailedError(error.what());
  }
  return lines;
}

// By full name. An annotated tag comes a second time, with ^{} and its commit.
std::map<std::string, std::string> list_refs(Words arguments, const std::atomic<bool>& stop) {
  Words lines;
  try {
    lines = run_git(std::move(arguments), "/", std::chrono::minutes(1), stop);
  } catch (const DetailedError& error) {
    throw InputError(fmt::format("{} {}", error.what(), fmt::join(error.evidence(), " ")));
  }
  std::map<std::string, std::string> commits;
  for (const std::string& line : lines) {
    const auto words = split_words(line);
    if (words.size() == 2 && is_hash(words[0]))
      commits[std::string(words[1].substr(0, words[1].find('^')))] = words[0];
  }
  return commits;
}

[[noreturn]] void refuse_ref(const std::string& ref,
                             const std::map<std::string, std::string>& known) {
  std::vector<std::string_view> close;
  for (const auto& [full_name, commit] : known) {
    const std::string_view name = std::string_view(full_name).substr(full_name.find('/', 5) + 1);
    if (is_close_to(ref, name)) close.push_back(name);
  }
  if (!close.empty()) throw InputError(unknown_name("branch or tag", ref, close));
  throw InputError(is_hash(ref + "0000000")
                       ? "no branch or tag has that name, and a hash needs 7 digits"
                       : "its repository has no such branch or tag; is it pushed?");
}

}  // namespace

std::string find_commit(const std::string& repository, const std::string& ref,
                        const std::atomic<bool>& stop) {
  const auto known = ref == "HEAD"
                         ? list_refs({"ls-remote", "--", repository, "HEAD"}, stop)
                         : list_refs({"ls-remote", "--heads", "--tags", "--", repository}, stop);
  std::optional<std::string> commit;
  for (const char* prefix : {"", "refs/", "refs/heads/", "refs/tags/"}) {
    const auto found = known.find(prefix + ref);
    if (found == known.end()) continue;
    if (commit.value_or(found->second) != found->second)
      throw InputError(fmt::format("that is a branch and a tag; write heads/{0} or tags/{0}", ref));
    commit = found->second;
  }
  if (!commit) refuse_ref(ref, known);
  return *commit;
}

Mirror::Mirror(std::string origin, std::filesystem::path folder, const std::atomic<bool>& stop)
    : origin_(std::move(origin)),
      folder_(std::move(folder)),
      stop_(&stop),
      held_(hold_entry(folder_ / "repository", stop)) {}

Words Mirror::git(Words arguments) const {
  return run_git(std::move(arguments), folder_, std::chrono::minutes(30), *stop_);
}

bool Mirror::succeeds(Words arguments) const {
  try {
    git(std::move(arguments));
    return true;
  } catch (const DetailedError&) {
    return false;
  }
}

// A branch whose name looks like a hash is not mistaken for that commit.
std::optional<std::string> Mirror::find(const std::string& commit) const {
  try {
    for (std::string& line :
         git({"--git-dir=repository", "rev-parse", "--verify", "--quiet", commit + "^{commit}"})) {
      if (line.starts_with(commit) && is_hash(line)) return std::move(line);
    }
  } catch (const DetailedError&) {  // NOLINT(bugprone-empty-catch): git says "no" by failing.
  }
  return std::nullopt;
}

CommitFacts Mirror::fetch(const std::string& commit) const {
  std::optional<std::string> hash = find(commit);
  if (!hash) {
    git({"init", "--quiet", "--bare", "repository"});
    // Branches and tags alone: a forge's other refs hold strangers' pull requests.
    git({"--git-dir=repository", "-c", "gc.auto=0", "fetch", "--quiet", "--prune", "--", origin_,
         "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"});
    hash = find(commit);
  }
  if (!hash)
    throw DetailedError(
        "no branch or tag of its repository has that commit; is it pushed? A branch of that name "
        "is heads/NAME");

  CommitFacts facts{.hash = *hash};
  for (const std::string& line : git({"--git-dir=repository", "rev-list", "-1", "--encoding=UTF-8",
                                      "--format=%H %ct %s%n%B", *hash})) {
    std::string_view rest = line;
    if (take_word(rest) == *hash) {
      facts.time = plain_integer(take_word(rest)).value_or(0);
      facts.subject = trim(rest);
    } else if (const auto count = bench_count_in_message(line)) {
      facts.bench = count;
    }
  }
  return facts;
}

void Mirror::check_out(const std::string& hash, const std::string& name) const {
  std::filesystem::remove_all(folder_ / name);
  git({"clone", "--quiet", "--shared", "--no-checkout", "--origin=origin", "repository", name});
  // Git LFS, and submodules with relative addresses, go by this.
  git({"-C", name, "remote", "set-url", "--", "origin", origin_});
  // LFS files come afterwards, in the same way whether or not the user has set up its filter.
  git({"-C", name, "-c", "filter.lfs.process=", "-c", "filter.lfs.smudge=", "-c",
       "filter.lfs.required=false", "checkout", "--quiet", "--detach", hash});
  if (succeeds({"-C", name, "ls-files", "--error-unmatch", ":(attr:filter=lfs)"}))
    fetch_lfs_files(name);
}

void Mirror::fetch_lfs_files(const std::string& checkout) const {
  if (!succeeds({"lfs", "version"}))
    throw DetailedError("its repository keeps files in Git LFS; install git-lfs");
  const Descriptor held = hold_entry(folder_ / "lfs", *stop_);
  git({"-C", checkout, "config", "lfs.storage", (folder_ / "lfs").string()});
  git({"-C", checkout, "lfs", "install", "--local", "--skip-repo"});
  git({"-C", checkout, "lfs", "pull", "origin"});
}

}  // namespace spar
