#include <fmt/core.h>

#include "coordinator/config/engines_file.h"
#include "coordinator/config/sections.h"
#include "coordinator/config/submission.h"
#include "coordinator/config/values_file.h"
#include "engine/base/digest.h"
#include "engine/base/names.h"
#include "engine/base/words.h"

namespace spar {
namespace {

using std::chrono::milliseconds;

void refuse_keys(const Node& node, std::initializer_list<std::string_view> keys,
                 std::string_view why) {
  for (const std::string_view key : keys) {
    if (const Node* given = node.find(key)) given->fail(fmt::format("{} {}", key, why));
  }
}

const Node* own_or_shared(const Node& player, const Node& root, std::string_view key) {
  return player.find(key) != nullptr ? player.find(key) : root.find(key);
}

void read_command(const Node& node, const std::string& name, External& external) {
  refuse_keys(node, {"engine", "commit", "bench", "network"}, "does not go with a command");
  external.command = node.at("command").text();
  external.engine = name_of_command(name);
  external.program = read_program(node);
  external.digest = located(external.where, [&] { return digest_of(*external.program); });
}

// As git-check-ref-format has it, more or less. A ref is only ever compared with a list of names.
bool is_ref_name(const std::string& name) {
  constexpr std::size_t kLongest = 200;
  return !name.empty() && name.size() <= kLongest && is_plain_text(name) && name[0] != '-' &&
         name.find_first_of(" ~^:?*[\\") == std::string::npos;
}

void read_commit(const Node& node, External& external) {
  if (is_hash(lower_case(node.text()))) {
    external.commit = lower_case(node.text());
  } else if (is_ref_name(node.text())) {
    external.ref = node.text();
  } else {
    node.fail("a commit is a branch, a tag, or a hash of 7 digits or more, not " +
              quote(node.text()));
  }
}

Network read_network(const Node& node) {
  const InputFile file = node.file();
  const SharedBytes bytes = file.bytes ? file.bytes : read_bytes(file.path, Submission::kMostBytes);
  if (bytes->empty()) node.fail(quote(node.text()) + " is empty");
  return {.name = file.path.filename(),
          .digest = digest_of_bytes(*bytes),
          .bytes = node.carried != nullptr ? nullptr : bytes};
}

void read_listed(const Node& node, const Node& root, const EngineList& listed, External& external) {
  refuse_keys(node, {"args", "dir"}, "of a listed engine belongs in the --engines file");
  const Node& engine = node.at("engine");
  external.engine = read_engine_name(engine, engine.text());
  if (const Node* commit = node.find("commit")) read_commit(*commit, external);
  if (!external.is_built()) refuse_keys(node, {"network"}, "is for the build of a commit");
  const Node* network = own_or_shared(node, root, "network");
  if (network != nullptr && external.is_built()) external.network = read_network(*network);
  if (const Node* bench = node.find("bench"))
    external.bench = bench->integer(1, std::int64_t{1} << 60);

  const auto here = std::ranges::find(listed, external.engine, &ListedEngine::name);
  if (here == listed.end()) return;
  if (here->repository.empty() == external.is_built()) {
    engine.fail(fmt::format(
        fmt::runtime(
            external.is_built()
                ? "{} is listed as a program, so it has no commits"
                : "{0} is listed as a repository, so the player needs a commit, as in {0}@main"),
        external.engine));
  }
  if (external.is_built()) {
    if (network != nullptr && !here->takes_network()) {
      network->fail(fmt::format("the build of {} has no place for a network, such as EVALFILE={}",
                                external.engine, kNetworkPlaceholder));
    }
    external.recipe = here->recipe();
    return;
  }
  external.program = here->program;
  external.digest = located(external.where, [&] { return digest_of(here->program); });
}

void read_option_map(const Node& map, External& external, Player& player) {
  std::map<std::string, std::string> seen;
  for (const Node& entry : map.entries()) {
    const OptionValue option{.name = entry.key,
                             .value = entry.kind == Node::Kind::kNull ? "" : entry.text()};
    if (!is_plain_text(option.name) || !is_plain_text(option.value) || trim(option.name).empty()) {
      entry.fail("an option's name and value are text on one line");
    }
    const std::string key = option_key(option.name);
    if (const auto [first, is_new] = seen.try_emplace(key, option.name); !is_new) {
      entry.fail(
          fmt::format("{} and {} are the same option", quote(first->second), quote(option.name)));
    }
    player.options.push_back(option);
    external.option_places[key] = entry.where;
    external.option_files.erase(key);
    if (external.is_submitted && is_named_as_data(option.value)) {
      if (const auto file = entry.carried->find(entry.folder / option.value))
        external.option_files[key] = digest_of_bytes(*file->bytes);
    }
    if (key == "threads")
      located(entry.where, [&] { return Player{.options = {option}}.threads(); });
  }
}

// Each option once, where it was first given, with the value that it was given last.
OptionValues without_repeats(const OptionValues& given) {
  OptionValues options;
  std::map<std::string, std::size_t> indices;
  for (const OptionValue& option : given) {
    const auto [known, is_new] = indices.try_emplace(option_key(option.name), options.size());
    (is_new ? options.emplace_back() : options[known->second]) = option;
  }
  return options;
}

// A map, a file that holds one, or a list of those, in which later values override earlier ones.
void read_options(const Node& node, External& external, Player& player) {
  for (const Node& part : node.kind == Node::Kind::kList ? node.items() : std::span(&node, 1)) {
    if (part.kind != Node::Kind::kScalar) {
      read_option_map(part, external, player);
      continue;
    }
    const InputFile file = part.file("options are a map, a file, or a list of those");
    Node map = load_values(file, "an options file");
    if (map.entries().empty()) map.fail("no option is given");
    map.carry(part.carried);
    read_option_map(map, external, player);
    player.files.push_back(file.path);
  }
  player.options = without_repeats(player.options);
  if (external.is_submitted) return;
  for (const OptionValue& option : player.options) {
    // Any other is relative to a folder that only the workers know.
    if (!external.program && !option.value.starts_with('/')) continue;
    const auto digest = located(node.where, [&] {
      return digest_of_input(option.value, external.program ? external.program->folder : "");
    });
    if (digest) external.option_files[option_key(option.name)] = *digest;
  }
}

// The game decides whether an engine plays Chess960.
void choose_variant(const GameInfo& game, External& external, Player& player) {
  const std::string key = "uci_chess960";
  const bool is_needed = !game.variant_option.empty();
  const auto given = std::ranges::find_if(
      player.options, [&](const OptionValue& option) { return option_key(option.name) == key; });
  if (given == player.options.end()) {
    if (!is_needed) return;
    player.options.push_back({.name = std::string(game.variant_option), .value = "true"});
    external.option_places[key] = external.where;
  } else if (truth_of(given->value).value_or(false) != is_needed) {
    throw InputError(external.option_places.at(key),
                     "the game sets UCI_Chess960: it is on in chess960, and off in chess");
  }
}

// Long enough for a slow engine, which searches 10,000 nodes a second or doubles its time every two
// plies.
Duration usual_timeout(const Limit& limit) {
  constexpr Duration kLeast = std::chrono::seconds(20);
  if (limit.timed()) return kLeast;
  if (limit.nodes > 0) return kLeast + std::chrono::seconds(limit.nodes / 10'000);
  return kLeast * (1 << (std::clamp(limit.depth - 10, 0, 24) / 2));
}

}  // namespace

void read_external(const Node& node, const Node& root, const GameInfo& game,
                   const EngineList& listed, Player& player) {
  refuse_keys(node, {"weights"}, "are for the built-in engine; an external one has options");
  const bool has_command = node.find("command") != nullptr;
  External external{.where = node.at(has_command ? "command" : "engine").where,
                    .protocol = usual_protocol(game),
                    .is_submitted = root.carried != nullptr};
  if (has_command && external.is_submitted) {
    node.at("command").fail(
        "a submitted run cannot use command; write engine: NAME, which each worker finds in its "
        "--engines file");
  }
  if (has_command) {
    read_command(node, player.name, external);
  } else {
    read_listed(node, root, listed, external);
  }

  if (const Node* protocol = node.find("protocol")) {
    external.protocol = static_cast<Protocol>(protocol->choice(kProtocolNames));
    located(protocol->where, [&] { check_protocol(game, external.protocol); });
  }
  for (const Node* options : {root.find("options"), node.find("options")}) {
    if (options != nullptr) read_options(*options, external, player);
  }
  if (game.is_chess) choose_variant(game, external, player);

  const auto duration = [&](std::string_view key, Duration shortest, Duration usual) {
    const Node* given = own_or_shared(node, root, key);
    return given != nullptr ? read_duration(*given, shortest) : usual;
  };
  external.margin = duration("time_margin", {}, milliseconds(100));
  external.timeout = duration("timeout", milliseconds(1), usual_timeout(player.limit));

  player.source = has_command ? external.command : external.engine;
  if (external.is_built()) player.source += "@" + external.ref + external.commit;
  player.external = std::make_shared<External>(std::move(external));
}

}  // namespace spar
