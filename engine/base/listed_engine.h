#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/base/program.h"

namespace spar {

inline constexpr std::string_view kNetworkPlaceholder = "{network}";

// An engine that a worker's operator lets it start.
struct ListedEngine {
  std::string name;
  // With a repository, `file` and `folder` are relative to its checkout.
  Program program;
  std::string repository;
  std::vector<Words> build;  // Commands, run in turn.
  Words bench;               // The arguments that make it print its node count; none if empty.
  // The options that a submitted run may set to a file that it carries, and to any text.
  Words file_options;
  Words text_options;

  // A hash of how it is built and started, without the repository's address.
  [[nodiscard]] std::string recipe() const;

  // Whether its build has a place for a player's network.
  [[nodiscard]] bool takes_network() const;
  // The commands with that file in its place. If it is empty, the words that want it are left out.
  [[nodiscard]] std::vector<Words> build_with(const std::string& network) const;
};

using EngineList = std::vector<ListedEngine>;

// The name under which a player's `command` is listed. It has a space, so that it cannot clash with
// a name in an engines file.
inline std::string name_of_command(const std::string& player) { return "player " + player; }
// Undoes that, and leaves any other name as it is.
inline std::string player_name_in(const std::string& listed) {
  return listed.substr(listed.find(' ') + 1);
}

}  // namespace spar
