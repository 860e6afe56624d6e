#include "engine/protocol/engine_server.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/input_error.h"
#include "engine/base/names.h"
#include "engine/base/words.h"
#include "engine/protocol/info.h"
#include "engine/protocol/position_line.h"
#include "engine/rules/turn.h"

namespace spar {

EngineServer::EngineServer(const Game& game, BuiltIn setting,
                           std::function<void(std::string_view)> send)
    : game_(&game),
      setting_(std::move(setting)),
      send_(std::move(send)),
      protocol_(usual_protocol(game.info())),
      board_(game.board("")) {
  for (const Tunable& tunable : game.info().tunables()) {
    options_.add({.name = std::string(tunable.name),
                  .type = "spin",
                  .usual = std::to_string(setting_[tunable.index])});
  }
  thread_ = std::thread([this] { work(); });
}

EngineServer::~EngineServer() {
  {
    const std::scoped_lock lock(mutex_);
    is_closing_ = true;
    if (is_endless_) stop_ = true;
    changed_.notify_all();
  }
  thread_.join();
}

bool EngineServer::handle(std::string_view line) {
  std::string_view rest = line;
  const std::string_view command = take_word(rest);
  const std::scoped_lock lock(mutex_);
  if (command == "stop" || command == "quit") {
    stopped_ = asked_;
    stop_ = true;
  } else if (command == "isready" && asked_ > std::max(answered_, stopped_)) {
    send_("readyok");
  } else if (!command.empty() && command != "debug") {
    if (command == "go") ++asked_;
    waiting_.emplace_back(line);
  }
  changed_.notify_all();
  return command != "quit";
}

void EngineServer::work() {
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
        move = search(read_go(words, protocol_));
      } else {
        execute(command, words);
      }
    } catch (const std::runtime_error& error) {
      send_(fmt::format("info string error: {}", error.what()));
      if (command == "query") send_("response error");
    }
    if (command != "go") continue;
    lock.lock();
    ++answered_;
    is_endless_ = false;
    send_("bestmove " + move);
  }
}

void EngineServer::execute(std::string_view command, std::string_view words) {
  if (std::ranges::count(kProtocolNames, command) > 0) {
    protocol_ = static_cast<Protocol>(find_name("protocol", command, kProtocolNames));
    introduce();
  } else if (command == "ucinewgame" || command == "uginewgame" || command == "uainewgame") {
    engine_.reset();
  } else if (command == "setoption") {
    set(OptionValue::read(words));
  } else if (command == "position") {
    board_.reset();
    board_ = read_position_line(*game_, words);
  } else if (command == "isready") {
    send_("readyok");
  } else if (command == "query") {
    send_(fmt::format("response {}", answer(take_word(words))));
  } else {
    throw InputError("unknown command " + quote(command));
  }
}

void EngineServer::introduce() const {
  send_(fmt::format("id name spar {}", game_->info().name));
  send_("id author the spar project");
  for (const Tunable& tunable : game_->info().tunables()) {
    send_(fmt::format("option name {} type spin default {} min {} max {}", tunable.name,
                      options_.all()[tunable.index].usual, tunable.min, tunable.max));
  }
  if (const std::string_view option = game_->info().variant_option; !option.empty())
    send_(fmt::format("option name {} type check default true", option));
  send_(fmt::format("{}ok", name_of(protocol_)));
}

void EngineServer::set(const OptionValue& option) {
  const std::string_view variant = game_->info().variant_option;
  if (!variant.empty() && option_key(option.name) == option_key(variant)) return;
  const Tunable tunable = game_->info().find_tunable(options_.at(option.name).name);
  setting_[tunable.index] =
      static_cast<int>(parse_integer(tunable.name, option.value, tunable.min, tunable.max));
  engine_.reset();
}

std::string_view EngineServer::answer(std::string_view query) const {
  constexpr std::array<std::string_view, 3> kQueries = {"p1turn", "gameover", "result"};
  find_name("query", query, kQueries);
  if (query == "result") return response_of(board().ending().result);
  const bool is_so = query == "p1turn" ? board().mover() == kFirst : board().ending().over();
  return is_so ? "true" : "false";
}

const Board& EngineServer::board() const {
  if (!board_) throw InputError("the last position was not valid");
  return *board_;
}

std::vector<int> EngineServer::legal_among(const Board& root, std::string_view moves) const {
  std::vector<int> legal;
  for (const std::string_view word : split_words(moves)) {
    try {
      legal.push_back(read_best_move(*game_, root, word));
    } catch (const InputError& error) {
      send_(fmt::format("info string error: {}", error.what()));
    }
  }
  return legal;
}

std::string EngineServer::search(const Go& go) {
  const std::unique_ptr<Board> root = board().clone();
  root->play_on();
  if (root->ending().over()) throw InputError("the game is over");
  if (root->has_die()) {
    if (go.roll.empty()) throw InputError("this game has a die; write go roll FACE");
    root->roll(find_face(root->die(), go.roll));
  }
  const std::vector<int> root_moves = legal_among(*root, go.search_moves);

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
  const auto send_info = [&](const SearchResult& choice) {
    send_(info_line(choice, root->wire_text(choice.move), steady_now() - start));
  };

  const SearchResult choice = engine_->search(
      *root, root_moves, {.left = limit.clock, .moves_to_go = go.moves_to_go}, stop_, send_info);
  send_info(choice);

  // Even a solved position gets no answer to an endless search before `stop`.
  lock.lock();
  changed_.wait(lock, [&] { return !is_endless_ || stop_; });
  return root->wire_text(choice.move);
}

}  // namespace spar
