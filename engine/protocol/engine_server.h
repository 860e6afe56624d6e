#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "engine/protocol/engine_option.h"
#include "engine/protocol/go.h"
#include "engine/rules/game.h"

namespace spar {

// The built-in engine as a UCI, UGI and UAI engine, for other runners. A thread of its own executes
// commands in order, and only `stop`, `quit` and an `isready` during a search overtake them.
class EngineServer {
 public:
  // `send` is given whole lines without their ending, from either thread. The game must outlive
  // this.
  EngineServer(const Game& game, BuiltIn setting, std::function<void(std::string_view)> send);
  // Executes the commands that are waiting, and stops only a search that has no limit.
  ~EngineServer();

  EngineServer(const EngineServer&) = delete;
  EngineServer(EngineServer&&) = delete;
  EngineServer& operator=(const EngineServer&) = delete;
  EngineServer& operator=(EngineServer&&) = delete;

  // False after `quit`. A bad command gets an `info string error`.
  bool handle(std::string_view line);

 private:
  void work();
  void execute(std::string_view command, std::string_view words);
  void introduce() const;
  void set(const OptionValue& option);
  [[nodiscard]] std::string_view answer(std::string_view query) const;
  [[nodiscard]] const Board& board() const;
  // It reports the others.
  [[nodiscard]] std::vector<int> legal_among(const Board& root, std::string_view moves) const;
  std::string search(const Go& go);

  const Game* game_;
  BuiltIn setting_;
  DeclaredOptions options_;  // One for each tunable.
  std::function<void(std::string_view)> send_;

  Protocol protocol_;             // That it was last greeted in.
  std::unique_ptr<Board> board_;  // None after a bad `position`.
  std::unique_ptr<Engine> engine_;
  Limit limit_;  // The one that engine_ was made for, ignoring the time left.

  std::mutex mutex_;  // Guards the rest.
  std::condition_variable changed_;
  std::deque<std::string> waiting_;
  // How many searches have been asked for, answered, and told to stop.
  std::int64_t asked_ = 0;
  std::int64_t answered_ = 0;
  std::int64_t stopped_ = 0;
  bool is_endless_ = false;  // The present search.
  bool is_closing_ = false;
  std::atomic<bool> stop_ = false;
  std::thread thread_;
};

}  // namespace spar
