#include "coordinator/api/server.h"

#include <fmt/core.h>

#include "coordinator/api/access/own_user.h"
#include "coordinator/api/grpc/grpc_server.h"
#include "proto/prepare_grpc.h"

namespace spar {

Server::Server(ServerOptions options)
    : options_(std::move(options)),
      own_token_(options_.security.tokens.draw_for_own_worker()),
      listener_(options_.grpc.host, options_.grpc.number),
      web_(options_.web ? std::make_unique<WebServer>(options_.web->host, options_.web->number,
                                                      options_.security)
                        : nullptr),
      coordinator_(options_.coordinator),
      dispatcher_(std::make_unique<Dispatcher>(coordinator_)),
      calls_(std::make_unique<WorkerCalls>(coordinator_, *dispatcher_)) {
  const Security& security = options_.security;
  if (security.tls || options_.grpc.host != "127.0.0.1") own_listener_.emplace("127.0.0.1", 0);
  prepare_grpc();
  for_anyone_ = std::make_unique<GrpcServer>(coordinator_, *calls_, security, false);
  if (!security.tokens.has_owner_token())
    for_own_user_ = std::make_unique<GrpcServer>(coordinator_, *calls_, security, true);
  if (web_)
    web_->start({.store_path = options_.coordinator.store_path, .coordinator = &coordinator_});
  listener_.start([this](int connection) { server_for(connection).take(connection, false); });
  if (own_listener_)
    own_listener_->start([this](int connection) { server_for(connection).take(connection, true); });
}

std::string Server::own_address() const {
  return fmt::format("127.0.0.1:{}", own_listener_ ? own_listener_->port() : port());
}

// A call knows only its peer's address and port, which another user's socket may share. So each
// connection is judged once, by its socket, and the two kinds have a server each.
GrpcServer& Server::server_for(int connection) const {
  return for_own_user_ && is_from_own_user(connection) ? *for_own_user_ : *for_anyone_;
}

// Both servers wait for every call to be answered, so the waiting ones are dropped first. The store
// closes last, as calls have connections to it.
Server::~Server() {
  listener_.close();
  own_listener_.reset();
  coordinator_.requests().close();
  calls_.reset();
  web_.reset();
  const auto deadline = std::chrono::system_clock::now() + std::chrono::milliseconds(100);
  if (for_own_user_) for_own_user_->close(deadline);
  for_anyone_->close(deadline);
}

void Server::serve(Duration patience) {
  coordinator_.requests().answer(calls_->has_backlog() ? Duration() : patience);
  const Instant now = steady_now();
  calls_->commit_reports(now);
  arbitrate(now);
  coordinator_.tick(now);
  calls_->answer_leases(now);
  for_anyone_->make_room_for(coordinator_.workers().cores());
  if (for_own_user_) for_own_user_->make_room_for(coordinator_.workers().cores());
}

void Server::arbitrate(Instant now) {
  if (is_ready(arbitration_)) {
    dispatcher_->receive_from_arbiter(arbitration_.get());
    dispatcher_->commit(now);
  }
  if (arbitration_.valid()) return;
  if (auto batch = dispatcher_->batch_for_arbiter(now)) {
    JobPool& jobs = coordinator_.jobs();
    arbitration_ = jobs.start([play = options_.play, games = std::move(*batch),
                               &stop = jobs.stop()] { return play(games, stop); });
  }
}

}  // namespace spar
