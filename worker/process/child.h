#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <string_view>

#include "engine/base/time.h"
#include "worker/process/line_buffer.h"
#include "worker/process/spawn.h"
#include "worker/process/transcript.h"

namespace spar {

// A running program, spoken to in lines. No call blocks past its deadline, whatever the program
// does. Destroying this kills it, with all that it started.
class Child {
 public:
  // With kBoth, read_line gives the lines of standard error too. They are read and kept in the
  // transcript either way, since a full pipe would halt the program.
  enum class Streams : std::uint8_t { kOutput, kBoth };

  // Once `stop` is set, waiting throws Abandoned. Throws std::system_error.
  Child(const Program& program, Terminal terminal, const std::atomic<bool>& stop);
  ~Child();

  Child(const Child&) = delete;
  Child(Child&&) = delete;
  Child& operator=(const Child&) = delete;
  Child& operator=(Child&&) = delete;

  // Lines go out together, at the next flush or wait.
  void send(std::string_view line);
  void flush();
  // Sends what it can, and then the end of input.
  void close_input();

  // Valid until the next call. Nothing at the deadline, or if the program has ended().
  std::optional<std::string_view> read_line(Instant deadline, Streams streams = Streams::kOutput);
  // Passes over whatever the program has said unasked.
  void skip_lines();

  [[nodiscard]] bool ended() const { return output_.closed() || exited_; }

  // Waits a little for a program that has ended(). Returns its exit status, or minus the signal
  // that killed it; nothing if it lives on.
  std::optional<int> await_status(Duration patience);

  // Waits, in case `stop` is about to be set.
  void linger(Duration time) const;

  // The time, less any for which spar itself was suspended. Only differences across calls of
  // read_line mean anything: other long pauses are left out too.
  Instant now();

  [[nodiscard]] pid_t group() const { return process_.id; }
  [[nodiscard]] const Transcript& transcript() const { return transcript_; }

 private:
  std::optional<std::string_view> take_line(Streams streams);
  void drop_buffered();
  // False if nothing happened.
  bool wait(Duration longest);
  [[nodiscard]] std::optional<int> status() const;

  Spawned process_;
  const std::atomic<bool>* stop_;
  std::string unsent_;
  LineBuffer output_;
  LineBuffer errors_;
  Transcript transcript_;
  Duration suspended_{};
  Instant looked_ = steady_now();  // When now() was last called.
  Instant passed_;                 // The last deadline that read_line has seen pass.
  bool exited_ = false;
};

// "exited with status 3", "was killed by SIGSEGV".
std::string status_text(std::optional<int> status);

}  // namespace spar
