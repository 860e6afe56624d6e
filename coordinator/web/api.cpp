#include "coordinator/web/api.h"

#include <algorithm>
#include <filesystem>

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

bool has_writer(const Site& site) {
  return site.coordinator != nullptr || WriterLock::is_held(site.store_path);
}

std::string_view steering_of(const Site& site, std::int64_t run) {
  if (site.coordinator == nullptr || !can_steer(*site.coordinator, run)) return "no_coordinator";
  return site.has_token ? "allowed" : "no_token";
}

Json overview(const Site& site) {
  const Json workers = site.coordinator != nullptr ? list_workers(*site.coordinator) : Json();
  Json status = {{"runs", Json::array()}, {"barred", Json::array()}};
  if (std::error_code ignored; std::filesystem::exists(site.store_path, ignored))
    status = store_status(Store(site.store_path, Store::Access::kRead), has_writer(site));
  status["workers"] = workers;
  return status;
}

// For the run that the call names first. What that lacks is not found.
template <class Read>
Json read_run(const Site& site, const ApiCall& call, const Read& read) {
  if (site.coordinator != nullptr) await_store(*site.coordinator);
  try {
    const Store store(site.store_path, Store::Access::kRead);
    return read(store, find_run(store, call.parts.at(0)));
  } catch (const InputError& error) {
    throw HttpError(404, error.what());
  }
}

Json one_run(const Site& site, const ApiCall& call) {
  return read_run(site, call, [&](const Store& store, const RunRow& row) {
    Json json = run_json(store, row, has_writer(site));
    json["steering"] = steering_of(site, row.id);
    return json;
  });
}

Json game_list(const Site& site, const ApiCall& call) {
  const std::int64_t first = parse_integer("from", query_value(call, "from", "0"), 0, kMostGames);
  return read_run(site, call, [&](const Store& store, const RunRow& row) {
    return game_list_json(StoredRun(store, row), {.first = first, .end = first + kGamesOnPage});
  });
}

Json one_game(const Site& site, const ApiCall& call) {
  const std::int64_t number = parse_integer("a game's number", call.parts.at(1), 0, kMostGames);
  return read_run(site, call, [&](const Store& store, const RunRow& row) {
    return game_json(StoredRun(store, row), number);
  });
}

Json weight_files(const Site& site, const ApiCall& call) {
  return read_run(site, call, [](const Store& store, const RunRow& row) {
    return weight_files_json(StoredRun(store, row));
  });
}

Json opening_position(const Site& site, const ApiCall& call) {
  return read_run(site, call, [&](const Store& store, const RunRow& row) {
    return Explorer(StoredRun(store, row)).position(query_value(call, "line", ""));
  });
}

template <Steering Action>
Json steered(const Site& site, const ApiCall& call) {
  if (site.coordinator == nullptr) throw HttpError(409, "this dashboard only reads a store");
  read_run(site, call, [](const Store& /*store*/, const RunRow& /*row*/) { return Json(); });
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
