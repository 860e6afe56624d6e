#include "cli/log.h"

#include <unistd.h>

#include <cstdlib>
#include <memory>

#include <spdlog/formatter.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

namespace spar {
namespace {

// On a terminal, a message takes the place of the progress line, which is then drawn again.
class PlainFormatter final : public spdlog::formatter {
 public:
  void format(const spdlog::details::log_msg& message, spdlog::memory_buf_t& line) override {
    if (live_) line.append(kEraseLine);
    if (message.level == spdlog::level::warn) line.append(std::string_view("warning: "));
    if (message.level == spdlog::level::err) line.append(std::string_view("error: "));
    line.append(message.payload);
    line.push_back('\n');
  }

  [[nodiscard]] std::unique_ptr<formatter> clone() const override {
    return std::make_unique<PlainFormatter>();
  }

 private:
  bool live_ = has_live_terminal();
};

}  // namespace

// NOLINTBEGIN(concurrency-mt-unsafe): the environment is written once, before any thread starts.
bool has_live_terminal() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) == 1 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

void start_log() {
  setenv("GRPC_VERBOSITY", "NONE", 0);
  spdlog::set_default_logger(spdlog::stderr_logger_mt("spar"));
  spdlog::set_formatter(std::make_unique<PlainFormatter>());
}
// NOLINTEND(concurrency-mt-unsafe)

}  // namespace spar
