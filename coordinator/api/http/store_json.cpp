#include "coordinator/api/http/store_json.h"

#include "coordinator/api/http/game_json.h"
#include "coordinator/coordinator.h"
#include "coordinator/runs/registry.h"
#include "coordinator/runs/summary_json.h"
#include "coordinator/store/stored_run.h"
#include "coordinator/views/json_fields.h"
#include "engine/games/registry.h"

namespace spar {
namespace {

template <class Row>
Json page_json(const std::vector<Row>& rows, std::int64_t from = 0) {
  const auto page = page_of(rows, from);
  return json_of(std::vector(page.begin(), page.end()));
}

// Those with the most come first.
Json faulty_machines_json(const Backend& backend, const std::string& search) {
  std::map<std::string, std::int64_t> faults;
  backend.read_if_any([&](const Store& store, bool /*has_writer*/) {
    for (const auto& [worker, count] : store.faults_by_worker()) {
      if (has_words(worker, search)) faults[machine_of(worker)] += count;
    }
  });
  std::vector<std::pair<std::string, std::int64_t>> ranked(faults.begin(), faults.end());
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.second; });
  Json json = Json::array();
  for (const auto& [machine, count] : page_of(ranked, 0))
    json.push_back({{"machine", machine}, {"faults", count}});
  return json;
}

}  // namespace

Json session_json(const Backend& backend, const ApiCall& call) {
  Json json = {{"name", call.caller.empty() ? Json() : Json(call.caller)},
               {"may_submit", false},
               {"presets", Json::array()}};
  if (backend.coordinator == nullptr || !backend.coordinator->takes_submissions()) return json;
  json.update({{"may_submit", true}, {"presets", backend.coordinator->options().presets}});
  return json;
}

Json totals_json(const Backend& backend, const ApiCall& /*call*/) {
  StoreTotals totals;
  backend.read_if_any(
      [&](const Store& store, bool has_writer) { totals = store.totals(has_writer); });
  Json json = {{"runs", totals.runs},
               {"running", totals.running},
               {"games", totals.games},
               {"games_per_second", totals.games_per_second},
               {"game_names", totals.game_names},
               {"owners", totals.owners},
               {"workers", nullptr},
               {"cores", nullptr}};
  if (Coordinator* coordinator = backend.coordinator) {
    json.update(coordinator->requests().ask([&] {
      const WorkerList& workers = coordinator->workers();
      return Json{{"workers", workers.members().size()}, {"cores", workers.cores()}};
    }));
  }
  return json;
}

Json runs_json(const Backend& backend, const ApiCall& call) {
  std::vector<std::string_view> states = {"open", "ended"};
  states.insert(states.end(), kRunStates.begin(), kRunStates.end());
  return json_of(
      backend.list({.search = call.text("search"),
                    .kind = call.choice("kind", run_kind_names()),
                    .game = call.choice("game", game_names_of_runs()),
                    .owner = call.text("owner"),
                    .state = call.choice("state", states),
                    .verdict = call.choice("verdict", kRunVerdicts),
                    .has_faults = call.flag("faults"),
                    .before = call.text("before").empty() ? RunQuery::kAll : call.number("before"),
                    .most = kRowsOnPage}));
}

Json workers_json(const Backend& backend, const ApiCall& call) {
  const std::string search = call.text("search");
  auto [barred, workers] = backend.fleet();
  std::erase_if(barred, [&](const Ban& ban) { return !has_words(ban.worker_name, search); });
  std::ranges::stable_sort(barred, std::greater(),
                           [](const Ban& ban) { return std::pair(ban.run == 0, ban.run); });
  Json json = {{"workers", nullptr},          {"found", 0},
               {"page_size", kRowsOnPage},    {"machines", faulty_machines_json(backend, search)},
               {"barred", page_json(barred)}, {"barred_found", barred.size()}};
  if (!workers) return json;
  std::erase_if(*workers, [&](const WorkerStatus& one) { return !has_words(one.worker, search); });
  std::ranges::stable_sort(*workers, std::greater(), &WorkerStatus::faults);
  json.update({{"workers", page_json(*workers, call.number("from"))}, {"found", workers->size()}});
  return json;
}

Json faults_json(const Backend& backend, const ApiCall& call) {
  const std::int64_t from = call.number("from");
  if (call.text("machine").empty()) throw InputError("say whose faults, with machine=NAME");
  Json json = {{"games", Json::array()}, {"page_size", kRowsOnPage}, {"next", nullptr}};
  backend.read_if_any([&](const Store& store, bool /*has_writer*/) {
    const auto found = store.faults_on(call.text("machine"), {from, from + kRowsOnPage + 1});
    if (std::ssize(found) > kRowsOnPage) json["next"] = from + kRowsOnPage;
    for (const auto& [run, number] : page_of(found, 0)) {
      store.read_games(run, {number, number + 1}, [&](const PlayedGame& game) {
        json["games"].emplace_back(game_heading_json(store, run, game))["run"] = run;
        return true;
      });
    }
  });
  return json;
}

}  // namespace spar
