// The real dispatcher, queue and store, behind a network and a machine that do their worst.
#include <map>
#include <variant>

#include <nlohmann/json.hpp>

#include "engine/base/random.h"
#include "tests/support/catch.h"
#include "tests/support/rig.h"

namespace spar {
namespace {

constexpr std::array kStormRuns = {
    "{game: loa, limit: {nodes: 20}, players: [{weights: plain}], "
    "tune: {games: 40, check_games: 4, progress_games: 2, only: [quads, mobility]}}",
    "{game: loa, limit: {nodes: 20}, tune: {games: 24, check_games: 4, method: spsa, window: 3, "
    "only: quads}}",
    "{game: loa, limit: {nodes: 20}, players: [{}, {weights: plain}], match: {games: 24}}",
    "{game: loa, limit: {nodes: 40}, players: [{}, {weights: plain}], match: {sprt: {elo0: 0, "
    "elo1: 150}}}",
    "{game: loa, limit: {nodes: 20}, openings: {games: 21, plies: 1}}"};

struct Tally {
  std::int64_t restarts = 0;
  std::int64_t lost = 0;
  std::int64_t repeated = 0;
  std::int64_t bans = 0;
};

class Storm {
 public:
  Storm(std::uint64_t seed, Tally& tally)
      : random_(seed), tally_(&tally), rig_({.audit_share = 0.2, .seed = seed}) {
    rig_.does_jobs_at_once = false;
    for (int i = 0; i < 3; ++i) hire(false);
    for (int liars = random_.below(3); liars > 0; --liars) hire(true);
  }

  [[nodiscard]] Rig& rig() { return rig_; }

  void blow_over() {
    for (int events = 0; rig_.queue().holds(1) || rig_.queue().holds(2); ++events) {
      if (events > 100'000) FAIL("the runs do not end");
      // Loads and fits end at any moment.
      if (random_.below(4) == 0) rig_.do_job();
      const int event = random_.below(100);
      if (event < 35) {
        act(hands_[random_.below(static_cast<int>(hands_.size()))]);
      } else if (event < 75) {
        carry();
      } else if (event < 87) {
        commit();
      } else if (event < 93) {
        if (const auto batch = rig_.dispatcher().batch_for_arbiter(rig_.now))
          network_.emplace_back(play_honestly(*batch, {}));
      } else if (event < 99) {
        rig_.wait(std::chrono::milliseconds(random_.below(8000)));
      } else {
        rig_.restart();
        unacknowledged_.clear();
        ++tally_->restarts;
      }
    }
    for (const Ban& ban : rig_.store().bans()) {
      if (ban.worker % 2 == 0) FAIL("an honest worker was barred: " << ban.reason);
      ++tally_->bans;
    }
  }

 private:
  using Message =
      std::variant<v1::LeaseRequest, v1::ReportRequest, v1::RenewRequest, v1::LeaveRequest>;

  // A liar's id is odd.
  struct Hand {
    v1::Worker self;
    std::optional<v1::Batch> batch;
  };

  [[nodiscard]] v1::Worker newcomer(bool lies) {
    return worker_named((2 * ++hired_) + (lies ? 1 : 0));
  }
  void hire(bool lies) { hands_.push_back({.self = newcomer(lies)}); }

  template <class Request>
  Request& send(const Hand& hand, Request request = {}) {
    *request.mutable_worker() = hand.self;
    return std::get<Request>(network_.emplace_back(std::move(request)));
  }

  // Each sends again until it is answered, and now and then dies or leaves.
  void act(Hand& hand) {
    const int choice = random_.below(40);
    if (choice < 2) {
      if (choice == 0) send<v1::LeaveRequest>(hand);
      hand = {.self = newcomer(hand.self.id() % 2 == 1 && random_.below(2) == 0)};
    } else if (!hand.batch) {
      send<v1::LeaseRequest>(hand).set_most_games(random_.below(12));
    } else if (choice < 10) {
      *send<v1::RenewRequest>(hand).add_batches()->mutable_batch() = hand.batch->id();
    } else {
      auto& games = *send(hand, hand.self.id() % 2 == 1 ? play_wrongly(*hand.batch, hand.self)
                                                        : play_honestly(*hand.batch, hand.self))
                         .mutable_games();
      if (choice < 14 && games.size() > 2) games.DeleteSubrange(2, games.size() - 2);
    }
  }

  // Any message may be next, and may be lost, or stay to come again. So may its answer be lost.
  void carry() {
    if (network_.empty()) return;
    const auto chosen = network_.begin() + random_.below(static_cast<int>(network_.size()));
    const Message message = std::move(*chosen);
    network_.erase(chosen);
    const int fate = random_.below(10);
    if (fate == 0) {
      network_.push_back(message);
      ++tally_->repeated;
    }
    if (fate == 1) {
      ++tally_->lost;
      return;
    }
    std::visit(
        [&](const auto& request) {
          Hand* sender = fate == 2 ? nullptr : hand_of(request.worker().id());
          try {
            arrive(request, sender);
          } catch (const RpcError& refusal) {
            if (refusal.status().error_code() != grpc::StatusCode::PERMISSION_DENIED) throw;
            if (sender != nullptr) *sender = {.self = newcomer(random_.below(3) == 0)};
          }
        },
        message);
  }

  Hand* hand_of(WorkerId id) {
    const auto found =
        std::ranges::find(hands_, id, [](const Hand& hand) { return hand.self.id(); });
    return found == hands_.end() ? nullptr : &*found;
  }

  void arrive(const v1::LeaseRequest& request, Hand* sender) {
    auto batch = rig_.lease(request.worker(), static_cast<int>(request.most_games()));
    if (sender != nullptr && !sender->batch) sender->batch = std::move(batch);
  }

  void arrive(const v1::ReportRequest& request, const Hand* sender) {
    if (request.worker().id() == kArbiter) {
      rig_.dispatcher().receive_from_arbiter(request);
      return;
    }
    rig_.dispatcher().receive(request, rig_.now);
    if (sender != nullptr) unacknowledged_.push_back(sender->self.id());
  }

  void arrive(const v1::RenewRequest& request, Hand* sender) {
    if (rig_.dispatcher().answer(request, rig_.now).unwanted_size() > 0 && sender != nullptr)
      sender->batch.reset();
  }

  void arrive(const v1::LeaveRequest& request, const Hand* /*sender*/) {
    rig_.dispatcher().answer(request, rig_.now);
  }

  void commit() {
    rig_.dispatcher().commit(rig_.now);
    for (const WorkerId id : std::exchange(unacknowledged_, {})) {
      if (Hand* hand = hand_of(id)) hand->batch.reset();
    }
  }

  Random random_;
  Tally* tally_;
  Rig rig_;
  WorkerId hired_ = 0;
  std::vector<Hand> hands_;
  std::vector<Message> network_;
  std::vector<WorkerId> unacknowledged_;
};

TEST_CASE("No schedule of lost, repeated, late and wrong messages and restarts changes a run") {
  // NOLINTNEXTLINE(concurrency-mt-unsafe)
  const char* given = std::getenv("SPAR_STORMS");
  const std::uint64_t storms = given != nullptr ? std::stoull(given) : 200;
  std::vector<Json> calm;
  for (const char* yaml : kStormRuns) {
    calm.push_back(calm_outcome(yaml));
    REQUIRE(calm.back()["state"] == "finished");
  }

  Tally tally;
  for (std::uint64_t seed = 0; seed < storms; ++seed) {
    CAPTURE(seed);
    Storm storm(seed, tally);
    // Every fourth has two runs at once.
    std::map<std::int64_t, std::size_t> kinds;
    for (const std::size_t kind : {seed % 5, (seed % 4 == 0 ? seed / 20 : seed) % 5})
      kinds[storm.rig().submit(kStormRuns.at(kind))] = kind;
    storm.blow_over();
    for (const auto& [run, kind] : kinds)
      REQUIRE(outcome_of(storm.rig().status(run)) == calm[kind]);
  }
  WARN(storms << " schedules: " << tally.lost << " messages lost, " << tally.repeated
              << " repeated, " << tally.restarts << " restarts, " << tally.bans
              << " workers barred");
  for (const std::int64_t count : {tally.lost, tally.repeated, tally.restarts, tally.bans})
    CHECK(std::cmp_greater(count, storms / 2));
}

}  // namespace
}  // namespace spar
