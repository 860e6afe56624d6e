#pragma once

#include "tests/support/arena.h"
#include "tests/support/paths.h"
#include "worker/process/tool.h"

namespace spar {

// A repository whose build makes a script that runs the mock, and notes that it has run. The
// script's bench count is the commit's, plus the environment's SKEW.
struct Repository : Arena {
  Repository() {
    git({"init", "--quiet", "--initial-branch=main", "source"});
    write("engines.yaml", "mine: {repository: source, build: [sh, build.sh], command: ./engine}");
  }

  std::string git(Words arguments) const {  // NOLINT(*-nodiscard)
    std::string last;
    const std::atomic<bool> never = false;
    run_tool({.file = find_program("git", path()), .args = std::move(arguments), .folder = path()},
             std::chrono::minutes(1), never, [&](std::string_view line) { last = line; });
    return last;
  }

  // Returns the first digits of its hash.
  [[nodiscard]] std::string commit(int bench, const std::string& build = "cp engine.sh engine",
                                   const std::string& message = "Change") const {
    write_script("source/engine.sh",
                 fmt::format("[ \"$1\" = bench ] && exec echo \"$(({} + ${{SKEW:-0}})) nodes 900 "
                             "nps\"\nexec '{}' loa good",
                             bench, kMockEngine));
    write("source/build.sh",
          fmt::format("echo built {} >>'{}'\n{}\n", bench, path("heard.log"), build));
    git({"-C", "source", "add", "."});
    git({"-C", "source", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c",
         "commit.gpgsign=false", "commit", "--quiet", "-m", message});
    return git({"-C", "source", "rev-parse", "--short=9", "HEAD"});
  }

  [[nodiscard]] Outcome match_of(const std::string& hash, Words environment) const {
    arrange("{engine: mine, commit: " + hash + "}");
    environment.push_back("XDG_CACHE_HOME=" + path("cache"));
    return Process(*this, words("match m.yaml --engines engines.yaml --cores 1 --json --fresh"),
                   std::move(environment))
        .wait();
  }

  [[nodiscard]] Outcome worker(const Process& coordinator, const std::string& cache,
                               const std::string& variable = "A=") const {
    return Process(
               *this,
               words("worker --cores 1 --engines engines.yaml --connect " + coordinator.address()),
               {"XDG_CACHE_HOME=" + path(cache), variable})
        .wait();
  }
};

}  // namespace spar
