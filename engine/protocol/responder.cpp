#include "engine/protocol/responder.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/game/turn.h"
#include "engine/input/input_error.h"
#include "engine/input/names.h"
#include "engine/input/words.h"
#include "engine/protocol/info.h"
#include "engine/protocol/position_line.h"

namespace spar {

Responder::Responder(const Game& game, BuiltIn setting, std::function<void(std::string_view)> say)
    : game_(&game), setting_(std::move(setting)), say_(std::move(say)), board_(game.board("")) {
  for (const Knob& knob : game.info().knobs()) {
    options_.push_back({.name = std::string(knob.name),
                        .type = "spin",
                        .usual = std::to_string(setting_[knob.index])});
  }
  thread_ = std::thread([this] { work(); });
}

Responder::~Responder() {
  {
    const std::scoped_lock lock(mutex_);
    is_closing_ = true;
    if (is_endless_) stop_ = true;
    changed_.notify_all();
  }
  thread_.join();
}

bool Responder::hear(std::string_view line) {
  std::string_view rest = line;
  const std::string_view command = take_word(rest);
  const std::scoped_lock lock(mutex_);
  if (command == "stop" || command == "quit") {
    stopped_ = asked_;
    stop_ = true;
  } else if (command == "isready" && asked_ > std::max(answered_, stopped_)) {
    say_("readyok");
  } else if (!command.empty() && command != "debug") {
    if (command == "go") ++asked_;
    waiting_.emplace_back(line);
  }
  changed_.notify_all();
  return command != "quit";
}

void Responder::work() {
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return is_closing_ || !waiting_.empty(); });
    if (waiting_.empty()) return;
    const std::string line = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();

    std::string_view words = line;
    const std::string_view command = take_word(words);
    std::string move = "(none)";
    try {
      if (command == "go") {
        move = search(read_go(words));
      } else {
        obey(command, words);
      }
    } catch (const std::runtime_error& error) {
      say_(fmt::format("info string error: {}", error.what()));
      if (command == "query") say_("response error");
    }
    if (command != "go") continue;
    lock.lock();
    ++answered_;
    is_endless_ = false;
    say_("bestmove " + move);
  }
}

void Responder::obey(std::string_view command, std::string_view words) {
  if (command == "uci" || command == "ugi") {
    introduce(command);
  } else if (command == "ucinewgame" || command == "uginewgame") {
    engine_.reset();
  } else if (command == "setoption") {
    set(OptionValue::read(words));
  } else if (command == "position") {
    board_.reset();
    board_ = read_position_line(*game_, words);
  } else if (command == "isready") {
    say_("readyok");
  } else if (command == "query") {
    say_(fmt::format("response {}", answer(take_word(words))));
  } else {
    throw InputError("unknown command " + quote(command));
  }
}

void Responder::introduce(std::string_view protocol) const {
  say_(fmt::format("id name spar {}", game_->info().name));
  say_("id author the spar project");
  for (const Knob& knob : game_->info().knobs()) {
    say_(fmt::format("option name {} type spin default {} min {} max {}", knob.name,
                     options_[knob.index].usual, knob.min, knob.max));
  }
  say_(fmt::format("{}ok", protocol));
}

void Responder::set(const OptionValue& option) {
  const Knob knob = game_->info().find_knob(find_option(options_, option.name).name);
  setting_[knob.index] =
      static_cast<int>(parse_integer(knob.name, option.value, knob.min, knob.max));
  engine_.reset();
}

std::string_view Responder::answer(std::string_view query) const {
  constexpr std::array<std::string_view, 3> kQueries = {"p1turn", "gameover", "result"};
  find_name("query", query, kQueries);
  if (query == "result") return response_of(board().ending().result);
  const bool is_so = query == "p1turn" ? board().mover() == kFirst : board().ending().over();
  return is_so ? "true" : "false";
}

const Board& Responder::board() const {
  if (!board_) throw InputError("the last position was not valid");
  return *board_;
}

std::string Responder::search(const Go& go) {
  const std::unique_ptr<Board> root = board().clone();
  root->play_on();
  if (root->ending().over()) throw InputError("the game is over");
  if (root->has_die()) {
    if (go.roll.empty()) throw InputError("this game has a die; write go roll FACE");
    root->roll(find_face(root->die(), go.roll));
  }

  // One engine serves a whole game, so that at a node limit it plays just as it does within spar.
  const Limit limit = go.limit(root->mover());
  Limit lasting = limit;
  if (lasting.has_clock()) lasting.clock = Duration(1);
  if (!engine_ || lasting != limit_) engine_ = game_->engine(setting_, limit, steady_now);
  limit_ = lasting;

  std::unique_lock lock(mutex_);
  is_endless_ = go.is_infinite || !limit.is_set();
  stop_ = stopped_ > answered_ || (is_endless_ && is_closing_);
  lock.unlock();

  const Instant start = steady_now();
  const auto tell = [&](const Choice& choice) {
    say_(info_line(choice, root->wire_text(choice.move), steady_now() - start));
  };
  engine_->watch(tell);
  const Choice choice =
      engine_->choose(*root, {.left = limit.clock, .moves_to_go = go.moves_to_go}, stop_);
  engine_->watch({});
  tell(choice);

  // Even a solved position gets no answer to an endless search before `stop`.
  lock.lock();
  changed_.wait(lock, [&] { return !is_endless_ || stop_; });
  return root->wire_text(choice.move);
}

}  // namespace spar
