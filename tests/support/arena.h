#pragma once

#include <string>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "engine/base/program.h"
#include "engine/base/words.h"
#include "tests/support/paths.h"
#include "tests/support/shell.h"

namespace spar {

// A folder in which to run matches of external engines.
struct Arena : Shell {
  Arena() { write("heard.log", ""); }

  // The player "mock", which logs to heard.log. `more` is further keys of its map.
  static std::string mock(const std::string& habit, const std::string& more = "",
                          const std::string& game = "loa") {
    return fmt::format("{{name: mock, command: '{}', args: [{}, {}, heard.log], {}}}", kMockEngine,
                       game, habit, more);
  }

  // Writes m.yaml: a match of loa against the built-in engine, unless `keys` say otherwise.
  void arrange(const std::string& player, const std::string& keys = "") const {
    std::string text = keys + "\n";
    for (const std::string& usual :
         {std::string("game: loa"), std::string("limit: {nodes: 60}"),
          std::string("match: {games: 2}"), "players: [" + player + ", {name: other}]"}) {
      if (("\n" + keys).find("\n" + usual.substr(0, usual.find(' '))) == std::string::npos)
        text += usual + "\n";
    }
    write("m.yaml", text);
  }

  [[nodiscard]] Outcome match(const std::string& player, const std::string& keys = "") const {
    arrange(player, keys);
    return spar("match m.yaml --json --cores 1");
  }

  [[nodiscard]] std::vector<Json> games() const {
    return json_lines(spar("export latest --format jsonl").out);
  }

  // The rest of each line that the mock has heard, of those that begin with `start`.
  [[nodiscard]] std::vector<std::string> heard(std::string_view start) const {
    const std::string log = contents_of(path("heard.log"));
    std::vector<std::string> lines;
    for (const std::string_view line : split(log, '\n')) {
      if (line.starts_with(start)) lines.emplace_back(line.substr(start.size()));
    }
    return lines;
  }

  // NOLINTNEXTLINE(*-nodiscard)
  std::string write_script(std::string_view name, const std::string& text) const {
    const std::string file = write(name, "#!/bin/sh\n" + text + "\n");
    std::filesystem::permissions(file, std::filesystem::perms::owner_all);
    return file;
  }
};

}  // namespace spar
