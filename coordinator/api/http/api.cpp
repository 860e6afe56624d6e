#include "coordinator/api/http/api.h"

#include "coordinator/api/http/board_json.h"
#include "coordinator/api/http/explorer.h"
#include "coordinator/api/http/game_json.h"
#include "coordinator/api/http/http_error.h"
#include "coordinator/api/http/new_run.h"
#include "coordinator/api/http/parameters_json.h"
#include "coordinator/api/http/run_json.h"
#include "coordinator/api/http/store_json.h"
#include "coordinator/coordinator.h"
#include "coordinator/runs/summary_json.h"
#include "coordinator/views/json_fields.h"
#include "engine/base/words.h"

namespace spar {
namespace {

// Calls read(run), or read(run, has_writer), for the run that the call names first. An InputError
// becomes a 404.
template <class Read>
Json read_run(const Backend& backend, const ApiCall& call, const Read& read) {
  Json answer;
  try {
    backend.read([&](const Store& store, bool has_writer) {
      const StoredRun run = StoredRun::find(store, call.parts.at(0));
      if constexpr (std::invocable<Read, StoredRun>) {
        answer = read(run);
      } else {
        answer = read(run, has_writer);
      }
    });
  } catch (const InputError& error) {
    throw HttpError(404, error.what());
  }
  return answer;
}

template <auto Read>
Json of_run(const Backend& backend, const ApiCall& call) {
  return read_run(backend, call, Read);
}

template <auto Read>
Json with_steering(const Backend& backend, const ApiCall& call) {
  Json json = read_run(backend, call, [](const StoredRun& run, bool has_writer) {
    Json answer = Read(run, has_writer);
    // On the reader's thread, since a new key may copy all the others.
    answer["steering"] = "no_coordinator";
    return answer;
  });
  if (backend.coordinator != nullptr && backend.coordinator->may_steer(json.at("run")))
    json["steering"] = "allowed";
  return json;
}

Explorer::Place place_of(const ApiCall& call) {
  return {.position = call.text("position"), .line = call.text("line")};
}

Json game_list(const Backend& backend, const ApiCall& call) {
  const std::int64_t first = call.number("from");
  const GameQuery query = game_query_of(call);
  const bool is_of_line = call.query.contains("line") || call.query.contains("position");
  if (is_of_line && !query.matches_all())
    throw InputError("the games of a line or position cannot be filtered further");
  return read_run(backend, call, [&](const StoredRun& run) {
    return is_of_line ? Explorer(run).games(place_of(call), first)
                      : game_list_json(run, query, first);
  });
}

Json one_game(const Backend& backend, const ApiCall& call) {
  const std::int64_t number = parse_integer("a game's number", call.parts.at(1), 0, kMostGames);
  return read_run(backend, call, [&](const StoredRun& run) { return game_json(run, number); });
}

Json parameter_list(const Backend& backend, const ApiCall& call) {
  const ParameterQuery query = parameter_query_of(call);
  return read_run(backend, call, [&](const StoredRun& run) { return parameters_json(run, query); });
}

Json opening_position(const Backend& backend, const ApiCall& call) {
  return read_run(backend, call, [&](const StoredRun& run) {
    return Explorer(run).position(place_of(call), /*with_legal_moves=*/true);
  });
}

template <Steering Action>
Json steered(const Backend& backend, const ApiCall& call) {
  if (backend.coordinator == nullptr) throw HttpError(409, "this dashboard only reads a store");
  const Json run = read_run(backend, call, [](const StoredRun& found) { return found.row().id; });
  if (!backend.coordinator->may_steer(run))
    throw HttpError(409, "this coordinator is not playing that run");
  return json_of(backend.coordinator->steer(call.parts.at(0), Action));
}

}  // namespace

std::vector<Route> api_routes(const Backend& backend, Opponent& opponent, RatingBoard& ratings) {
  using enum Permission;
  const auto here = [&](auto answer) { return std::bind_front(answer, std::cref(backend)); };
  return {
      {"session", kRead, here(session_json)},
      {"totals", kRead, here(totals_json)},
      {"workers", kRead, here(workers_json)},
      {"faults", kRead, here(faults_json)},
      {"ratings", kRead, [&](const ApiCall& call) { return ratings.answer(call); }},
      {"games", kRead, [](const ApiCall& /*call*/) { return looks_json(); }},
      {"runs", kRead, here(runs_json)},
      {"runs", kSendJson, here(submit_from_page)},
      {"runs/([^/]+)", kRead, here(with_steering<run_json>)},
      {"runs/([^/]+)/brief", kRead, here(with_steering<brief_json>)},
      {"runs/([^/]+)/config", kRead, here(of_run<config_json>)},
      {"runs/([^/]+)/summary", kRead, here(of_run<commit_message_json>)},
      {"runs/([^/]+)/games", kRead, here(game_list)},
      {"runs/([^/]+)/games/([^/]+)", kRead, here(one_game)},
      {"runs/([^/]+)/parameters", kRead, here(parameter_list)},
      {"runs/([^/]+)/weights", kRead, here(of_run<weight_files_json>)},
      {"runs/([^/]+)/openings", kRead, here(opening_position)},
      {"runs/([^/]+)/pause", kSteer, here(steered<Steering::kPause>)},
      {"runs/([^/]+)/resume", kSteer, here(steered<Steering::kResume>)},
      {"runs/([^/]+)/stop", kSteer, here(steered<Steering::kStop>)},
      {"play", kSendJson, [&](const ApiCall& call) { return opponent.answer(call.body); }},
  };
}

}  // namespace spar
