#include "coordinator/config/engines_file.h"

#include <algorithm>
#include <system_error>

#include <fmt/core.h>

#include "coordinator/config/yaml.h"
#include "engine/base/words.h"
#include "engine/protocol/engine_option.h"

namespace spar {
namespace {

namespace fs = std::filesystem;

// A list of words, or one text with spaces between them.
Words read_words(const Node& node) {
  Words words;
  if (node.kind == Node::Kind::kScalar) {
    if (node.text().find_first_of("\"'|&;<>$`") != std::string::npos) {
      node.fail(
          fmt::format("{} needs a shell, and none is used; write its words as a list, as in [sh, "
                      "-c, \"make && make net\"]",
                      quote(node.text())));
    }
    for (const std::string_view word : split_words(node.text())) words.emplace_back(word);
  } else {
    for (const Node& item : node.items()) {
      // To YAML, a bare {network} is a map.
      const bool is_network = item.children.size() == 1 && item.children[0].key == "network" &&
                              item.children[0].kind == Node::Kind::kNull;
      words.push_back(is_network ? std::string(kNetworkPlaceholder) : item.text());
    }
  }
  if (std::ranges::any_of(
          words, [](const std::string& word) { return word.find('\0') != std::string::npos; })) {
    node.fail("an argument cannot hold a zero byte");
  }
  return words;
}

Words read_words(const Node* node, const Words& usual = {}) {
  return node != nullptr ? read_words(*node) : usual;
}

// One command, or a list of lists.
std::vector<Words> read_commands(const Node& node) {
  const bool several = std::ranges::any_of(
      node.children, [](const Node& item) { return item.kind == Node::Kind::kList; });
  std::vector<Words> commands;
  for (const Node& command : several ? node.items() : std::span(&node, 1)) {
    commands.push_back(read_words(command));
    if (commands.back().empty()) command.fail("a build command has no words");
    if (commands.back()[0].find(kNetworkPlaceholder) != std::string::npos)
      command.fail("a network is no program; {network} can only be among its arguments");
  }
  return commands;
}

Words read_option_names(const Node* list) {
  Words keys;
  if (list == nullptr) return keys;
  for (const Node& item : list->items()) keys.push_back(option_key(item.text()));
  return keys;
}

// As written, without the file's folder.
fs::path written_path(const Node& node) {
  static_cast<void>(node.path());
  return node.text();
}

ListedEngine read_entry(const Node& node) {
  node.allow_only(
      {"command", "args", "dir", "repository", "build", "bench", "file_options", "text_options"});
  ListedEngine engine{.name = read_engine_name(node, node.key),
                      .file_options = read_option_names(node.find("file_options")),
                      .text_options = read_option_names(node.find("text_options"))};
  const Node* repository = node.find("repository");
  if (repository == nullptr) {
    if (const Node* build = node.find("build")) build->fail("build needs a repository");
    engine.program = read_program(node);
    engine.bench = read_words(node.find("bench"));
    return engine;
  }

  std::error_code ignored;
  const fs::path near = fs::weakly_canonical(fs::absolute(repository->path()), ignored);
  engine.repository = fs::exists(near, ignored) ? near.string() : repository->text();
  engine.program = {.file = written_path(node.at("command")),
                    .args = read_words(node.find("args"))};
  if (const Node* folder = node.find("dir")) engine.program.folder = written_path(*folder);
  if (const Node* build = node.find("build")) engine.build = read_commands(*build);
  engine.bench = read_words(node.find("bench"), {"bench"});
  return engine;
}

}  // namespace

EngineList load_engines(const fs::path& file) {
  const Node root = load_yaml(file, "the engines file");
  if (root.entries().empty()) root.fail("no engine is listed; write NAME: {command: PATH}");
  EngineList list;
  for (const Node& entry : root.entries()) list.push_back(read_entry(entry));
  return list;
}

Program read_program(const Node& node) {
  const Node& command = node.at("command");
  const fs::path home = command.folder.empty() ? fs::current_path() : fs::absolute(command.folder);
  const std::string name = written_path(command);
  Program program{.file = located(command.where, [&] { return find_program(name, home); }),
                  .args = read_words(node.find("args")),
                  .folder = home};
  if (const Node* folder = node.find("dir")) {
    program.folder = fs::absolute(folder->path());
    if (std::error_code ignored; !fs::is_directory(program.folder, ignored))
      folder->fail("there is no folder " + quote(folder->text()));
  }
  return program;
}

bool is_engine_name(const std::string& name) {
  const bool is_word = lower_case(name).find_first_not_of(
                           "abcdefghijklmnopqrstuvwxyz0123456789_-.+") == std::string::npos;
  return is_word && !name.empty() && name.size() <= 60 && name[0] != '.' && name[0] != '-';
}

std::string read_engine_name(const Node& node, const std::string& name) {
  if (!is_engine_name(name)) {
    node.fail(fmt::format("an engine's name is a word of up to 60 letters, digits and _-.+, not {}",
                          quote(name)));
  }
  return name;
}

}  // namespace spar
