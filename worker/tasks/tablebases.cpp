#include "worker/tasks/tablebases.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include <fmt/core.h>
#include <tbprobe.h>

#include "engine/base/input_error.h"
#include "engine/games/chess/rules.h"
#include "engine/rules/board_of.h"
#include "worker/errors/problem.h"
#include "worker/process/descriptor.h"

namespace spar {

Tablebases::Tablebases(const std::string& folders) : folders_(folders) {
  // It succeeds without any file, and complains of a damaged one on standard output.
  static_cast<void>(std::fflush(stdout));
  const Descriptor output(dup(STDOUT_FILENO));
  if (output.number() < 0)
    throw std::system_error(errno, std::generic_category(), "cannot load the tablebases");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  if (tb_init(folders.c_str())) men_ = static_cast<int>(TB_LARGEST);
  static_cast<void>(std::fflush(stdout));
  dup2(output.number(), STDOUT_FILENO);
  if (men_ == 0) throw InputError({folders}, "there are no Syzygy tables here, such as KQvK.rtbw");
}

const Tablebases& Tablebases::open(const std::string& folders) {
  static const Tablebases kTables(folders);
  return kTables;
}

Result Tablebases::result_of(const Board& board) const {
  const chess::State& state = board_as<chess::Rules>(board).state();
  const auto& kinds = state.kinds;
  const unsigned found = tb_probe_wdl(
      state.sides[kFirst], state.sides[kSecond], kinds[chess::kKing], kinds[chess::kQueen],
      kinds[chess::kRook], kinds[chess::kBishop], kinds[chess::kKnight], kinds[chess::kPawn], 0, 0,
      state.en_passant == 0 ? 0 : std::countr_zero(state.en_passant), state.mover == kFirst);
  if (found == TB_RESULT_FAILED) {
    throw Problem(Problem::Scope::kWorker,
                  fmt::format("{} lacks a Syzygy table that {} needs, or it is damaged",
                              quote(folders_), board.position_text()));
  }
  if (found == TB_WIN) return win_for(state.mover);
  return found == TB_LOSS ? win_for(other(state.mover)) : Result::kDraw;
}

}  // namespace spar
