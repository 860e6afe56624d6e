#include "worker/process/child.h"

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <thread>
#include <utility>

#include <fmt/core.h>

#include "worker/errors/abandoned.h"

namespace spar {
namespace {

using std::chrono::milliseconds;

// How often a wait looks at `stop`, and at a program that may have left its pipes to another.
constexpr Duration kLongestWait = milliseconds(50);
constexpr Duration kOversleep = milliseconds(30);

}  // namespace

Child::Child(const Program& program, Terminal terminal, const std::atomic<bool>& stop)
    : process_(spawn(program, terminal)), stop_(&stop) {}

// The process is reaped only here, so until then its id cannot come to mean another.
Child::~Child() {
  kill(-process_.id, SIGKILL);
  kill(process_.id, SIGKILL);
  waitpid(process_.id, nullptr, 0);
}

void Child::send(std::string_view line) {
  transcript_.add(Transcript::kSent, line);
  unsent_.append(line).push_back('\n');
}

void Child::close_input() {
  flush();
  unsent_.clear();
  process_.input = Descriptor();
}

std::optional<std::string_view> Child::read_line(Instant deadline, Streams streams) {
  while (true) {
    if (const auto line = take_line(streams)) return line;
    if (*stop_) throw Abandoned();
    // A deadline that has passed gets one last look at the pipe; a flood cannot put it off further.
    const Duration left = deadline - now();
    const bool is_silent = streams == Streams::kOutput ? ended() : exited_;
    if (is_silent || (left <= Duration() && std::exchange(passed_, deadline) == deadline))
      return std::nullopt;
    const bool is_leaving = output_.closed() && errors_.closed();
    if (!wait(std::clamp<Duration>(left, Duration(), is_leaving ? milliseconds(1) : kLongestWait)))
      exited_ = status().has_value();
  }
}

Instant Child::now() {
  const Instant time = steady_now();
  // read_line looks at the time after every wait, so a much longer gap was a suspension.
  if (const Duration gap = time - std::exchange(looked_, time); gap > kLongestWait + kOversleep)
    suspended_ += gap;
  return time - suspended_;
}

void Child::skip_lines() {
  drop_buffered();
  output_.fill(process_.output.number());
  drop_buffered();
}

std::optional<int> Child::await_status(Duration patience) {
  const Instant deadline = steady_now() + patience;
  // Its last words may still be on their way.
  for (bool heard = true; (heard || !status()) && steady_now() < deadline;) {
    drop_buffered();
    heard = wait(std::chrono::microseconds(500));
  }
  drop_buffered();
  return status();
}

void Child::linger(Duration time) const {
  std::this_thread::sleep_for(time);
  if (*stop_) throw Abandoned();
}

std::optional<std::string_view> Child::take_line(Streams streams) {
  while (const auto line = errors_.take()) {
    transcript_.add(Transcript::kErrors, *line);
    if (streams == Streams::kBoth) return line;
  }
  const auto line = output_.take();
  if (line) transcript_.add(Transcript::kOutput, *line);
  return line;
}

void Child::drop_buffered() {
  while (take_line(Streams::kOutput)) {
  }
}

void Child::flush() {
  if (unsent_.empty()) return;
  const ssize_t written = write(process_.input.number(), unsent_.data(), unsent_.size());
  if (written > 0) unsent_.erase(0, written);
}

bool Child::wait(Duration longest) {
  flush();
  std::array<pollfd, 3> watched = {{
      {.fd = output_.closed() ? -1 : process_.output.number(), .events = POLLIN},
      {.fd = errors_.closed() ? -1 : process_.errors.number(), .events = POLLIN},
      {.fd = unsent_.empty() ? -1 : process_.input.number(), .events = POLLOUT},
  }};
  const timespec timeout{.tv_nsec = longest.count()};
  const int ready = ppoll(watched.data(), watched.size(), &timeout, nullptr);
  if (watched[0].revents != 0) output_.fill(watched[0].fd);
  if (watched[1].revents != 0) errors_.fill(watched[1].fd);
  return ready != 0;
}

std::optional<int> Child::status() const {
  siginfo_t info{};
  waitid(P_PID, process_.id, &info, WEXITED | WNOHANG | WNOWAIT);
  if (info.si_pid == 0) return std::nullopt;
  return info.si_code == CLD_EXITED ? info.si_status : -info.si_status;
}

std::string status_text(std::optional<int> status) {
  if (!status) return "closed its output";
  if (*status >= 0) return fmt::format("exited with status {}", *status);
  const char* name = sigabbrev_np(-*status);
  return name != nullptr ? fmt::format("was killed by SIG{}", name)
                         : fmt::format("was killed by signal {}", -*status);
}

}  // namespace spar
