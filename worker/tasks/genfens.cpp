#include "worker/tasks/genfens.h"

#include <fmt/core.h>

#include "engine/base/input_error.h"
#include "engine/base/words.h"
#include "engine/protocol/genfens.h"
#include "worker/errors/problem.h"
#include "worker/players/external/engine_pool.h"
#include "worker/process/tool.h"

namespace spar {

std::vector<std::string> generate_openings(const Game& game, const v1::Player& player,
                                           const v1::Analysis::Genfens& request,
                                           EnginePool& engines, std::atomic<std::int64_t>& lines) {
  constexpr int kTimeoutsAllowed = 10;
  Program program = engines.program_of(player);
  program.args.push_back(genfens_command(request.count(), request.seed(), request.words()));
  program.args.emplace_back("quit");

  std::vector<std::string> openings;
  const auto read = [&](std::string_view line) {
    const auto given = read_genfens_line(line);
    if (!given || openings.size() == request.count()) return;
    const std::string_view position = *given;
    try {
      if (position.empty() || !is_plain_text(position)) throw InputError("it is no position");
      if (!game.board(position)->ending().over()) openings.emplace_back(position);
    } catch (const InputError& error) {
      throw DetailedError(fmt::format("it gave {}, but {}", quote(position), error.what()));
    }
    ++lines;
  };
  try {
    run_tool(program, kTimeoutsAllowed * Duration(player.external().timeout_ns()), engines.stop(),
             read);
    if (openings.empty()) {
      throw DetailedError(
          fmt::format("`{}` printed no line `info string genfens FEN`", command_text(program)));
    }
  } catch (const DetailedError& error) {
    throw Problem(Problem::Scope::kEngine,
                  fmt::format("{} cannot make openings: {}", player.name(), error.what()),
                  error.evidence());
  }
  return openings;
}

}  // namespace spar
