#include "cli/output/log.h"

#include <unistd.h>

#include <memory>

#include <spdlog/formatter.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "cli/arguments/command.h"

namespace spar {
namespace {

bool is_capable_terminal(int stream) {
  return isatty(stream) == 1 && environment("TERM") != "dumb";
}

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

bool has_live_terminal() { return is_capable_terminal(STDERR_FILENO); }

bool may_use_colour() {
  return is_capable_terminal(STDOUT_FILENO) && environment("NO_COLOR").empty();
}

void start_log() {
  spdlog::set_default_logger(spdlog::stderr_logger_mt("spar"));
  spdlog::set_formatter(std::make_unique<PlainFormatter>());
}

}  // namespace spar
