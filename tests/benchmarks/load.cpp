// Usage: load book OPENINGS
//        load HOST:PORT CONFIG WORKERS GAMES_A_SECOND SECONDS
// The first form prints a book. The second is a fleet of one-core workers, each on a connection of
// its own, for a match from that book. Their games are real, but are played beforehand; a worker
// only waits for as long as its share of GAMES_A_SECOND would take. See load.sh.
#include <deque>
#include <iostream>
#include <span>
#include <unordered_map>

#include <fmt/core.h>
#include <grpcpp/alarm.h>
#include <grpcpp/grpcpp.h>

#include "coordinator/runs/load_config.h"
#include "engine/base/random.h"
#include "engine/base/words.h"
#include "engine/games/registry.h"
#include "engine/records/book.h"
#include "engine/search/self_play.h"
#include "proto/protocol_version.h"
#include "spar/v1/coordinator.grpc.pb.h"
#include "worker/client/endpoint.h"
#include "worker/tasks/play_batch.h"

namespace spar {
namespace {

// All on the one thread that drains `queue`, whose tags are what to do next.
struct Crowd {
  using Then = std::function<void()>;

  grpc::CompletionQueue queue;
  Endpoint coordinator;
  Duration game_time{};
  std::unordered_map<std::string, v1::PlayedGame> games;  // By first player and opening.
  std::int64_t acknowledged = 0;
  std::int64_t failures = 0;

  static void* tag(Then then) { return std::make_unique<Then>(std::move(then)).release(); }

  void run_for(Duration time) {
    const auto end = std::chrono::system_clock::now() + time;
    void* next = nullptr;
    bool is_ok = false;
    while (std::chrono::system_clock::now() < end &&
           queue.AsyncNext(&next, &is_ok, end) == grpc::CompletionQueue::GOT_EVENT)
      (*std::unique_ptr<Then>(static_cast<Then*>(next)))();
  }

  void after(Duration time, const Then& then) {
    auto alarm = std::make_shared<grpc::Alarm>();
    alarm->Set(&queue, std::chrono::system_clock::now() + time, tag([alarm, then] { then(); }));
  }

  void play_beforehand(const Config& config) {
    v1::Batch batch;
    batch.set_game(std::string(config.game->name));
    batch.set_target_ns(Duration(std::chrono::hours(1)).count());
    for (const SharedPlayer& player : config.players) {
      v1::Player& added = *batch.add_players();
      added.mutable_limit()->set_depth(player->limit.depth);
      added.mutable_built_in()->mutable_weights()->Assign(player->built_in.weights.begin(),
                                                          player->built_in.weights.end());
    }
    v1::Fixture& fixture = *batch.add_fixtures();
    const std::atomic<bool> never = false;
    for (std::size_t game = 0; game < 2 * config.start_from.book->size(); ++game) {
      fixture.set_first(game % 2);
      fixture.set_second(1 - (game % 2));
      fixture.set_moves(config.start_from.book->at(game / 2).moves);
      games[config.players[game % 2]->name + fixture.moves()] =
          play_built_in(batch, steady_now, never).games(0);
    }
  }
};

class Stand {
 public:
  Stand(Crowd& crowd, int number)
      : crowd_(&crowd),
        stub_(v1::Coordinator::NewStub(crowd.coordinator.open(crowd.coordinator.address))) {
    self_.set_id(number + 1);
    self_.set_name(fmt::format("simulated-{}", number));
    self_.set_cores(1);
    self_.set_protocol_version(kProtocolVersion);
    for (const GameInfo& game : all_games())
      (*self_.mutable_engine_signatures())[std::string(game.name)] = engine_signature(game);
    crowd.after(std::chrono::milliseconds(Random(number).below(3000)), [this] {
      lease();
      renew();
    });
  }

 private:
  using Stub = v1::Coordinator::Stub;

  template <class Request, class Response>
  void call(std::unique_ptr<grpc::ClientAsyncResponseReader<Response>> (Stub::*method)(
                grpc::ClientContext*, const Request&, grpc::CompletionQueue*),
            Request& request, auto then) {
    struct Pending {
      grpc::ClientContext context;
      Response response;
      grpc::Status status;
    };
    const auto pending = std::make_shared<Pending>();
    crowd_->coordinator.sign(pending->context);
    *request.mutable_worker() = self_;
    (*stub_.*method)(&pending->context, request, &crowd_->queue)
        ->Finish(&pending->response, &pending->status, Crowd::tag([this, pending, then] {
          if (pending->status.ok()) {
            then(pending->response);
          } else if (crowd_->failures++ == 0) {
            std::cerr << pending->status.error_message() << '\n';
          }
        }));
  }

  void lease() {
    v1::LeaseRequest request;
    call(&Stub::AsyncLease, request, [this](v1::LeaseResponse& response) {
      batch_ = std::move(*response.mutable_batch());
      if (batch_.fixtures().empty()) {
        lease();
      } else {
        crowd_->after(crowd_->game_time * batch_.fixtures_size(), [this] { report(); });
      }
    });
  }

  void report() {
    v1::ReportRequest request;
    *request.mutable_batch() = batch_.id();
    request.set_elapsed_ns((crowd_->game_time * batch_.fixtures_size()).count());
    for (const v1::Fixture& fixture : batch_.fixtures())
      *request.add_games() = crowd_->games.at(
          batch_.players(static_cast<int>(fixture.first())).name() + fixture.moves());
    call(&Stub::AsyncReport, request, [this](const v1::ReportResponse&) {
      crowd_->acknowledged += batch_.fixtures_size();
      batch_.Clear();
      lease();
    });
  }

  void renew() {
    v1::RenewRequest request;
    if (batch_.has_id()) *request.add_batches()->mutable_batch() = batch_.id();
    call(&Stub::AsyncRenew, request, [this](const v1::RenewResponse& response) {
      crowd_->after(Duration(response.interval_ns()), [this] { renew(); });
    });
  }

  Crowd* crowd_;
  std::unique_ptr<Stub> stub_;
  v1::Worker self_;
  v1::Batch batch_;
};

void print_book(std::int64_t openings) {
  const auto game = make_game(find_game("loa"));
  for (std::int64_t i = 0; i < openings; ++i)
    fmt::print("{} *\n\n", open_game(*game, {.random_plies = 8, .seed = derive(1, i)}).moves);
}

[[noreturn]] void simulate(std::span<char*> words) {
  const std::int64_t workers = parse_integer("WORKERS", words[3], 1, 100'000);
  const std::chrono::seconds time(parse_integer("SECONDS", words[5], 1, 3600));
  Crowd crowd{.coordinator = {.address = words[1], .token = "load"},
              .game_time = workers * Duration(std::chrono::seconds(1)) /
                           parse_integer("GAMES_A_SECOND", words[4], 1, 1 << 30)};
  crowd.play_beforehand(load_config(words[2], "match", {}));
  std::deque<Stand> stands;
  for (int number = 0; number < workers; ++number) stands.emplace_back(crowd, number);
  fmt::print("started\n");
  static_cast<void>(std::fflush(stdout));
  crowd.run_for(time);
  fmt::print("{} games acknowledged, {} calls failed\n", crowd.acknowledged, crowd.failures);
  static_cast<void>(std::fflush(stdout));
  std::_Exit(crowd.failures == 0 ? 0 : 1);  // Calls are still in flight.
}

}  // namespace
}  // namespace spar

int main(int argc, char** argv) {
  const std::span words(argv, static_cast<std::size_t>(argc));
  try {
    if (words.size() == 6) spar::simulate(words);
    if (words.size() != 3) return 2;
    spar::print_book(spar::parse_integer("OPENINGS", words[2], 1, 1'000'000));
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
