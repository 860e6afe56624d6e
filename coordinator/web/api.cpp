#include "coordinator/web/api.h"

#include <algorithm>
#include <filesystem>
#include <mutex>

#include "coordinator/schedule/queue.h"
#include "coordinator/service/steering.h"
#include "coordinator/store/status.h"
#include "coordinator/web/board_json.h"
#include "coordinator/web/explorer.h"
#include "coordinator/web/http_error.h"
#include "coordinator/web/run_json.h"
#include "engine/input/input_error.h"
#include "engine/input/words.h"

namespace spar {
namespace {

std::string query_value(const ApiCall& call, const char* name, const char* usual) {
  const auto found = call.query.find(name);
  return found == call.query.end() ? usual : found->second;
}

Store open_store(const Site& site) {
  try {
    return {site.store_path, Store::Access::kRead};
  } catch (const InputError& error) {
    std::error_code ignored;
    throw HttpError(std::filesystem::exists(site.store_path, ignored) ? 500 : 404, error.what());
  }
}

// Calls read(store, has_writer).
template <class Read>
Json read_store(const Site& site, const Read& read) {
  if (site.coordinator != nullptr) {
    await_store(*site.coordinator);
    return read(open_store(site), true);
  }
  // Asking after a writer would drop the locks of any connection that this process has open.
  static std::mutex mutex;
  const std::scoped_lock one_at_a_time(mutex);
  const bool has_writer = WriterLock::is_held(site.store_path);
  return read(open_store(site), has_writer);
}

std::string_view steering_of(const Site& site, std::int64_t run) {
  if (site.coordinator == nullptr || !can_steer(*site.coordinator, run)) return "no_coordinator";
  return site.has_token ? "allowed" : "no_token";
}

Json overview(const Site& site) {
  std::error_code ignored;
  if (site.coordinator == nullptr && !std::filesystem::exists(site.store_path, ignored))
    return {{"runs", Json::array()}, {"barred", Json::array()}, {"workers", nullptr}};
  Json status = read_store(site, store_status);
  if (site.coordinator != nullptr) status["workers"] = list_workers(*site.coordinator);
  return status;
}

// Calls read(run, has_writer) for the run that the call names first. What that lacks is not found.
template <class Read>
Json read_run(const Site& site, const ApiCall& call, const Read& read) {
  try {
    return read_store(site, [&](const Store& store, bool has_writer) {
      return read(StoredRun(store, find_run(store, call.parts.at(0))), has_writer);
    });
  } catch (const InputError& error) {
    throw HttpError(404, error.what());
  }
}

Json one_run(const Site& site, const ApiCall& call) {
  Json json = read_run(site, call, run_json);
  json["steering"] = steering_of(site, json.at("run"));
  return json;
}

Json game_list(const Site& site, const ApiCall& call) {
  const std::int64_t first = parse_integer("from", query_value(call, "from", "0"), 0, kMostGames);
  return read_run(site, call, [&](const StoredRun& run, bool /*has_writer*/) {
    return game_list_json(run, {.first = first, .end = first + kGamesOnPage});
  });
}

Json one_game(const Site& site, const ApiCall& call) {
  const std::int64_t number = parse_integer("a game's number", call.parts.at(1), 0, kMostGames);
  return read_run(site, call, [&](const StoredRun& run, bool /*has_writer*/) {
    return game_json(run, number);
  });
}

Json weight_files(const Site& site, const ApiCall& call) {
  return read_run(site, call,
                  [](const StoredRun& run, bool /*has_writer*/) { return weight_files_json(run); });
}

Json opening_position(const Site& site, const ApiCall& call) {
  return read_run(site, call, [&](const StoredRun& run, bool /*has_writer*/) {
    return Explorer(run).position(query_value(call, "line", ""));
  });
}

template <Steering Action>
Json steered(const Site& site, const ApiCall& call) {
  if (site.coordinator == nullptr) throw HttpError(409, "this dashboard only reads a store");
  const Json run = read_run(
      site, call, [](const StoredRun& found, bool /*has_writer*/) { return Json(found.row().id); });
  if (!can_steer(*site.coordinator, run))
    throw HttpError(409, "this coordinator is not playing that run");
  return steer_run(*site.coordinator, call.parts.at(0), Action);
}

}  // namespace

std::vector<Route> api_routes(const Site& site, Opponent& opponent) {
  const auto here = [&](auto answer) { return std::bind_front(answer, std::cref(site)); };
  return {
      {"status", Deed::kRead, [&](const ApiCall& /*call*/) { return overview(site); }},
      {"games", Deed::kRead, [](const ApiCall& /*call*/) { return looks_json(); }},
      {"runs/([^/]+)", Deed::kRead, here(one_run)},
      {"runs/([^/]+)/games", Deed::kRead, here(game_list)},
      {"runs/([^/]+)/games/([^/]+)", Deed::kRead, here(one_game)},
      {"runs/([^/]+)/weights", Deed::kRead, here(weight_files)},
      {"runs/([^/]+)/openings", Deed::kRead, here(opening_position)},
      {"runs/([^/]+)/pause", Deed::kSteer, here(steered<&Queue::pause>)},
      {"runs/([^/]+)/resume", Deed::kSteer, here(steered<&Queue::resume>)},
      {"runs/([^/]+)/stop", Deed::kSteer, here(steered<&Queue::stop>)},
      {"play", Deed::kPlay, [&](const ApiCall& call) { return opponent.answer(call.body); }},
  };
}

}  // namespace spar
