#include "coordinator/api/http/api.h"

#include <filesystem>
#include <system_error>

#include "coordinator/api/http/board_json.h"
#include "coordinator/api/http/explorer.h"
#include "coordinator/api/http/http_error.h"
#include "coordinator/api/http/run_json.h"
#include "coordinator/coordinator.h"
#include "coordinator/runs/summary_json.h"
#include "coordinator/views/json_fields.h"
#include "engine/base/words.h"

namespace spar {
namespace {

std::string query_value(const ApiCall& call, const char* name, const char* usual) {
  const auto found = call.query.find(name);
  return found == call.query.end() ? usual : found->second;
}

Store open_store(const Backend& backend) {
  try {
    return {backend.store_path, Store::Access::kRead};
  } catch (const InputError& error) {
    std::error_code ignored;
    throw HttpError(std::filesystem::exists(backend.store_path, ignored) ? 500 : 404, error.what());
  }
}

// Calls read(store, has_writer).
template <class Read>
auto read_store(const Backend& backend, const Read& read) {
  if (backend.coordinator != nullptr) return read(open_store(backend), true);
  // Testing for a writer drops the POSIX locks of any connection that this process has open.
  static std::mutex mutex;
  const std::scoped_lock one_at_a_time(mutex);
  const bool has_writer = WriterLock::is_held(backend.store_path);
  return read(open_store(backend), has_writer);
}

std::string_view steering_of(const Backend& backend, std::int64_t run) {
  const bool is_allowed = backend.coordinator != nullptr && backend.coordinator->may_steer(run);
  return is_allowed ? "allowed" : "no_coordinator";
}

Json overview(const Backend& backend) {
  if (backend.coordinator != nullptr) return json_of(backend.coordinator->status());
  std::error_code ignored;
  return json_of(std::filesystem::exists(backend.store_path, ignored)
                     ? read_store(backend, store_status)
                     : StoreStatus());
}

// Calls read(run, has_writer) for the run that the call names first. An InputError becomes a 404.
template <class Read>
auto read_run(const Backend& backend, const ApiCall& call, const Read& read) {
  try {
    return read_store(backend, [&](const Store& store, bool has_writer) {
      return read(StoredRun(store, find_run(store, call.parts.at(0))), has_writer);
    });
  } catch (const InputError& error) {
    throw HttpError(404, error.what());
  }
}

Json one_run(const Backend& backend, const ApiCall& call) {
  auto [json, id] = read_run(backend, call, [](const StoredRun& run, bool has_writer) {
    return std::pair(run_json(run, has_writer), run.row().id);
  });
  json["steering"] = steering_of(backend, id);
  return json;
}

Explorer::Place place_of(const ApiCall& call) {
  return {.position = query_value(call, "position", ""), .line = query_value(call, "line", "")};
}

Json game_list(const Backend& backend, const ApiCall& call) {
  const std::int64_t first = parse_integer("from", query_value(call, "from", "0"), 0, kMostGames);
  return read_run(backend, call, [&](const StoredRun& run, bool /*has_writer*/) {
    if (call.query.contains("line") || call.query.contains("position"))
      return Explorer(run).games(place_of(call), first);
    return game_list_json(run, {.first = first, .end = first + kGamesOnPage});
  });
}

Json one_game(const Backend& backend, const ApiCall& call) {
  const std::int64_t number = parse_integer("a game's number", call.parts.at(1), 0, kMostGames);
  return read_run(backend, call, [&](const StoredRun& run, bool /*has_writer*/) {
    return game_json(run, number);
  });
}

Json weight_files(const Backend& backend, const ApiCall& call) {
  return read_run(backend, call,
                  [](const StoredRun& run, bool /*has_writer*/) { return weight_files_json(run); });
}

Json opening_position(const Backend& backend, const ApiCall& call) {
  return read_run(backend, call, [&](const StoredRun& run, bool /*has_writer*/) {
    return Explorer(run).position(place_of(call), /*with_legal_moves=*/true);
  });
}

template <Steering Action>
Json steered(const Backend& backend, const ApiCall& call) {
  if (backend.coordinator == nullptr) throw HttpError(409, "this dashboard only reads a store");
  const std::int64_t run = read_run(
      backend, call, [](const StoredRun& found, bool /*has_writer*/) { return found.row().id; });
  if (!backend.coordinator->may_steer(run))
    throw HttpError(409, "this coordinator is not playing that run");
  return json_of(backend.coordinator->steer(call.parts.at(0), Action));
}

}  // namespace

std::vector<Route> api_routes(const Backend& backend, Opponent& opponent) {
  const auto here = [&](auto answer) { return std::bind_front(answer, std::cref(backend)); };
  return {
      {"status", Permission::kRead, [&](const ApiCall& /*call*/) { return overview(backend); }},
      {"games", Permission::kRead, [](const ApiCall& /*call*/) { return looks_json(); }},
      {"runs/([^/]+)", Permission::kRead, here(one_run)},
      {"runs/([^/]+)/games", Permission::kRead, here(game_list)},
      {"runs/([^/]+)/games/([^/]+)", Permission::kRead, here(one_game)},
      {"runs/([^/]+)/weights", Permission::kRead, here(weight_files)},
      {"runs/([^/]+)/openings", Permission::kRead, here(opening_position)},
      {"runs/([^/]+)/pause", Permission::kSteer, here(steered<Steering::kPause>)},
      {"runs/([^/]+)/resume", Permission::kSteer, here(steered<Steering::kResume>)},
      {"runs/([^/]+)/stop", Permission::kSteer, here(steered<Steering::kStop>)},
      {"play", Permission::kPlay, [&](const ApiCall& call) { return opponent.answer(call.body); }},
  };
}

}  // namespace spar
