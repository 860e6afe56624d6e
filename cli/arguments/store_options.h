// The arguments of commands that work on a store, and how they print a run.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/arguments/command.h"
#include "coordinator/model/summary.h"
#include "coordinator/views/json.h"

namespace spar {

inline constexpr Option kStoreOption{
    .name = "--db", .value = "FILE", .help = "the SQLite store (default: spar.db)"};
inline constexpr Option kRunOption{
    .name = "RUN", .help = "a run's number or name, or `latest`", .required = true, .choices = [] {
      return Choices{"latest"};
    }};
inline constexpr Option kTopOption{
    .name = "--top",
    .value = "N",
    .help = "moves to show below each move of an opening tree (default: 3; 0: all)"};

// All throw InputError.
std::string store_path(const Arguments& arguments);
// The store, the files beside it, and those that flags name for reading.
std::vector<std::filesystem::path> files_in_use(const Arguments& arguments);
int top_of(const Arguments& arguments);

// As text, or under --json as JSON.
void print_status(const RunStatus& status, const Arguments& arguments);
void print_json(const Json& json);

}  // namespace spar
