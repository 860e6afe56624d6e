#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/files.h"

namespace spar {

struct Outcome {
  int status = 0;  // The exit status, or minus the signal that ended it.
  std::string out;
  std::string err;

  // Standard output as one JSON value. Throws, with standard error, unless the status is 0.
  [[nodiscard]] Json json() const;
};

// The real spar binary, run in a folder with only the given environment (and the sanitizers').
// That is the one of this build, or $SPAR_UNDER_TEST, unless another `program` is named.
// It is killed if it is still running when this is destroyed.
class Process {
 public:
  Process(const Scratch& folder, std::vector<std::string> arguments,
          std::vector<std::string> environment = {}, std::string program = "");
  ~Process();
  Process(const Process&) = delete;
  Process(Process&&) = delete;
  Process& operator=(const Process&) = delete;
  Process& operator=(Process&&) = delete;

  // Waits for `text` on standard error, and returns the rest of its line.
  std::string await_log(const std::string& text) const;  // NOLINT(*-nodiscard)
  // Waits until this coordinator listens.
  [[nodiscard]] std::string address() const { return await_log("spar worker --connect "); }
  [[nodiscard]] std::string log() const { return contents_of(logs_.path("err")); }
  // The most memory that it has held so far.
  [[nodiscard]] int peak_megabytes() const;
  void signal(int number) const;
  Outcome wait();

 private:
  Scratch logs_;
  pid_t pid_ = 0;
  std::optional<int> status_;
};

inline Outcome run_spar(const Scratch& folder, std::vector<std::string> arguments) {
  return Process(folder, std::move(arguments)).wait();
}

// Polls until `condition` holds. Throws after a time that only a hang takes.
void await(const std::string& what, const std::function<bool()>& condition);

}  // namespace spar
