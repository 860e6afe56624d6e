#include "coordinator/runs/load_config.h"

#include <map>
#include <tuple>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "coordinator/config/engines_file.h"
#include "coordinator/config/override.h"
#include "coordinator/config/presets.h"
#include "coordinator/config/quick_players.h"
#include "coordinator/config/sections.h"
#include "coordinator/config/yaml.h"
#include "coordinator/runs/base/prepare_start.h"
#include "coordinator/runs/registry.h"
#include "coordinator/runs/resolved_config.h"
#include "coordinator/runs/stages.h"
#include "coordinator/views/json_fields.h"

namespace spar {
namespace {

const RunKind& kind_in(const Node& root, std::string_view wanted) {
  for (const std::string_view kind : run_kind_names()) {
    const Node* section = root.find(kind);
    if (section != nullptr && wanted.empty()) wanted = kind;
    if (section == nullptr || kind == wanted) continue;
    section->fail(
        root.find(wanted) == nullptr
            ? fmt::format("this config is for `spar {}`, not `spar {}`", kind, wanted)
            : fmt::format("a config describes one run, but this has both {} and {}", wanted, kind));
  }
  if (wanted.empty())
    root.fail(
        fmt::format("the config needs one of these keys: {}", fmt::join(run_kind_names(), ", ")));
  return find_run_kind(wanted);
}

// Reads the stages of one test, which often share a book.
class StageReader {
 public:
  StageReader(std::string_view kind, const EngineList& listed) : kind_(kind), listed_(&listed) {}

  Config read(const Node& root, int stage) {
    constexpr int kMostStages = 5;
    Config config = read_one(root);
    config.stage = stage;
    const Node* then = next_preset(root);
    if (then == nullptr) return config;
    if (stage == kMostStages) then->fail(fmt::format("a test has at most {} stages", kMostStages));
    for (std::size_t i = 0; i + 1 < config.players.size(); ++i) {
      const std::string& winner = config.players[i]->name;
      config.next_stages[winner] = std::make_shared<Config>(
          read(next_stage_of(root, i, winner, config.players.back()->name), stage + 1));
    }
    return config;
  }

 private:
  Config read_one(const Node& root) {
    std::vector<std::string_view> keys = run_kind_names();
    keys.insert(keys.begin(), kSharedKeys.begin(), kSharedKeys.end());
    root.allow_only(keys);
    if (const Node* preset = root.find("preset")) preset->fail("give a preset with --preset");
    const RunKind& kind = kind_in(root, kind_);
    kind_ = kind.name;

    Config config = read_shared_keys(root, kind.explores_start, *listed_);
    config.kind = kind.name;
    config.is_self_play = kind.is_self_play;
    config.settings = kind.read_section(root.at(kind.name), config);

    StartFrom& start = config.start_from;
    auto& book =
        books_[{start.book_file ? start.book_file->path : "", start.book_plies, config.rules}];
    start.book = book;
    prepare_start(config);
    book = start.book;
    if (kind.prepare != nullptr) kind.prepare(config);
    return config;
  }

  std::string_view kind_;
  const EngineList* listed_;
  std::map<std::tuple<std::filesystem::path, int, RuleValues>, std::shared_ptr<const Book>> books_;
};

Config read_overridden(Node root, std::span<const std::string> overrides, std::string_view kind,
                       const EngineList& listed, CarriedFiles* files) {
  root.carry(files);
  root = with_preset(std::move(root));
  for (const std::string& assignment : overrides) apply_override(root, assignment);
  root.carry(files);
  return read_config(root, kind, listed);
}

Node parse_carried(const Submission& submission, CarriedFiles& files) {
  const auto file = files.find(submission.config);
  if (!file) throw InputError({submission.config}, "there is no such file");
  return load_yaml(*file, "the config");
}

}  // namespace

Config read_config(const Node& root, std::string_view kind, const EngineList& listed) {
  return pin_commits(StageReader(kind, listed).read(root, 1), {});
}

Config load_config(const InputFile& file, std::string_view kind,
                   std::span<const std::string> overrides, const EngineList& listed) {
  return read_overridden(load_yaml(file, "the config"), overrides, kind, listed, nullptr);
}

std::pair<Submission, Config> pack_config(const InputFile& file,
                                          std::vector<std::string> overrides) {
  Submission submission{.config = file.path.string(), .overrides = std::move(overrides)};
  if (file.bytes) submission.files[submission.config] = file.bytes;
  CarriedFiles files(submission.files, CarriedFiles::Missing::kPackFromDisk);
  Config config =
      read_overridden(parse_carried(submission, files), submission.overrides, "", {}, &files);
  submission.files = files.all();
  return {std::move(submission), std::move(config)};
}

Submission pack_test(std::span<const std::string> engines, const std::string& preset,
                     const std::string& name) {
  if (engines.size() < 2) throw InputError("a test needs two engines or more, as ENGINE@REF");
  Json config = {{"preset", preset}};
  if (!name.empty()) config["name"] = name;
  for (const std::string& engine : engines) {
    if (!is_engine_name(engine.substr(0, engine.find('@'))))
      throw InputError(quote(engine) + " is not ENGINE@REF, with an engine that workers list");
    config["players"].push_back(listed_player(engine));
  }
  name_apart(config["players"], engines);
  if (engines.size() > 2) config["match"]["format"] = "takes";
  return pack_config({"the test", std::make_shared<std::string>(yaml_of_json(json_text(config)))},
                     {})
      .first;
}

Config unpack_config(const Submission& submission, const EngineList& listed) {
  CarriedFiles files(submission.files, CarriedFiles::Missing::kAbsent);
  return read_overridden(parse_carried(submission, files), submission.overrides, "", listed,
                         &files);
}

// Release 1.0.0 also stored start_from under the name `start`, and its `auto` gave all of an
// external engine's options to adaptive.
Config unpack_stored_config(Submission submission, std::string_view resolved,
                            const EngineList& listed) {
  const Json stored = Json::parse(resolved);
  if (stored.value(Json::json_pointer("/tune/method"), "") == "adaptive")
    submission.overrides.emplace_back("tune.method=adaptive");
  CarriedFiles files(submission.files, CarriedFiles::Missing::kAbsent);
  Node root = parse_carried(submission, files);
  for (Node& section : root.children) {
    if (section.key == "start") section.key = "start_from";
  }
  for (std::string& assignment : submission.overrides) {
    if (assignment.starts_with("start.") || assignment.starts_with("start="))
      assignment.insert(5, "_from");
  }
  Config config = read_overridden(std::move(root), submission.overrides, "", listed, &files);
  while (config.stage < stored.value("stage", 1))
    config = next_stage(config, stored.at("players").at(0).at("name"), stored.at("after"));
  keep_commits(stored, config);
  keep_choices(stored, config);
  return config;
}

}  // namespace spar
