#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "engine/game/game.h"
#include "engine/protocol/engine_option.h"
#include "engine/protocol/go.h"

namespace spar {

// The built-in engine as others' runners see it. It takes UGI and UCI alike, and searches on a
// thread of its own, so that `stop` and `isready` are answered meanwhile.
class Responder {
 public:
  // `say` is given whole lines without their ending, from either thread. The game must outlive
  // this.
  Responder(const Game& game, Weights weights, std::function<void(std::string_view)> say);
  // Lets a search with a limit finish.
  ~Responder() { await_search(); }

  Responder(const Responder&) = delete;
  Responder(Responder&&) = delete;
  Responder& operator=(const Responder&) = delete;
  Responder& operator=(Responder&&) = delete;

  // False after `quit`. A bad command gets an `info string error`.
  bool hear(std::string_view line);

 private:
  void obey(std::string_view command, std::string_view words);
  void introduce(std::string_view protocol) const;
  void set(const OptionValue& option);
  [[nodiscard]] std::string_view answer(std::string_view query) const;
  [[nodiscard]] const Board& board() const;
  void start_search(const Go& go);
  void search(const Board& board, Clock clock);
  void stop_search();
  void await_search();

  const Game* game_;
  Weights weights_;
  std::vector<EngineOption> options_;
  std::function<void(std::string_view)> say_;

  std::unique_ptr<Board> board_;  // None after a bad `position`.
  std::unique_ptr<Engine> engine_;
  Limit limit_;  // That engine_ was made for, without its clock's changing time.
  std::atomic<bool> stop_ = false;
  std::thread searcher_;
};

}  // namespace spar
