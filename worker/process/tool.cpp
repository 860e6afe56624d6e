#include "worker/process/tool.h"

#include <system_error>

#include <fmt/format.h>

#include "engine/base/detailed_error.h"
#include "engine/base/words.h"
#include "worker/process/child.h"

namespace spar {

std::string command_text(const Program& program) {
  std::string text = program.file.filename();
  for (const std::string& word : program.args) append_word(text, word);
  return text;
}

void run_tool(const Program& program, Duration patience, const std::atomic<bool>& stop,
              const std::function<void(std::string_view)>& visit) {
  try {
    Child child(program, Terminal::kNone, stop);
    child.close_input();
    const Instant deadline = child.now() + patience;
    while (const auto line = child.read_line(deadline, Child::Streams::kBoth)) {
      if (visit) visit(*line);
    }
    const auto status = child.await_status(std::chrono::seconds(1));
    if (status == 0) return;
    throw DetailedError(
        fmt::format(
            "`{}` {}", command_text(program),
            status ? status_text(status) : fmt::format("took more than {:g}s", seconds(patience))),
        child.transcript().lines());
  } catch (const std::system_error& error) {
    throw DetailedError(fmt::format("cannot run {}", error.what()));
  }
}

}  // namespace spar
