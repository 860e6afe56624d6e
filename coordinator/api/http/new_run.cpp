#include "coordinator/api/http/new_run.h"

#include "coordinator/api/http/http_error.h"
#include "coordinator/config/yaml.h"
#include "coordinator/coordinator.h"
#include "coordinator/runs/load_config.h"
#include "coordinator/store/stored_run.h"
#include "engine/base/names.h"

namespace spar {
namespace {

Submission test_with_preset(const JsonBody& body, const std::vector<std::string>& presets) {
  for (const char* key : {"config", "from", "set"}) {
    if (body.has(key))
      throw InputError(std::string(key) + " does not go with players and a preset");
  }
  if (presets.empty())
    throw InputError("no preset is offered; start spar serve with --preset FILE");
  const std::vector<std::string_view> offered(presets.begin(), presets.end());
  return pack_test(body.texts("players"),
                   presets[find_name("preset", body.text("preset"), offered)], body.text("name"));
}

Submission changed_config(const JsonBody& body, const Backend& backend) {
  if (body.has("name")) throw InputError("name goes with a preset; a config has its own");
  if (!body.has("from") && !body.has("config"))
    throw InputError("give players and a preset, a config, or the run to start from");
  Submission submission;
  if (body.has("from")) {
    backend.read([&](const Store& store, bool /*has_writer*/) {
      const std::string run = std::to_string(body.number("from", 1, kMostGames));
      submission = StoredRun::find(store, run).submission();
    });
  }
  if (body.has("config")) submission.replace_config(body.text("config"));
  if (body.has("set")) submission.overrides = body.texts("set");
  return submission;
}

}  // namespace

Json submit_from_page(const Backend& backend, const ApiCall& call) {
  Coordinator* coordinator = backend.coordinator;
  if (coordinator == nullptr || !coordinator->takes_submissions())
    throw HttpError(409, "only `spar serve` keeps a queue of runs");
  const JsonBody body(call.body, {"players", "preset", "name", "from", "config", "set", "fresh"});
  const Submission submission = body.has("players") || body.has("preset")
                                    ? test_with_preset(body, coordinator->options().presets)
                                    : changed_config(body, backend);
  const Submitted submitted = coordinator->submit(
      submission, {.fresh = body.flag("fresh"), .may_shorten = false, .owner = call.caller});
  return {
      {"run", submitted.run}, {"is_new", submitted.is_new}, {"difference", submitted.difference}};
}

}  // namespace spar
