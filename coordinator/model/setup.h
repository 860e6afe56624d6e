// What a run has tested, as far as a reader of its store can tell. docs/matches.md has the fields.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace spar {

// What the first worker to prepare an engine made of it.
struct BuildRecord {
  std::string stamp;  // As in "bench 1234567". All other workers must agree.
  // Of a repository's engine.
  std::string commit;  // In full.
  std::string subject;
  std::int64_t committed = 0;  // In Unix time.
};

// By build_name.
using BuildRecords = std::map<std::string, BuildRecord>;

struct PlayerSetup {
  std::string name;
  // Equal for players of one game that differ at most in their name and commit.
  std::string fingerprint;
  std::string limit;
  std::optional<std::string> weights;  // Where the built-in engine's came from.
  std::optional<std::string> command;
  std::optional<std::string> engine;
  std::optional<std::string> digest;  // Of its program or weights.
  std::optional<std::string> ref;
  std::optional<std::string> commit;
  std::optional<std::string> subject;
  std::optional<std::int64_t> committed;
  std::optional<std::int64_t> bench;
  std::optional<std::string> network;
  std::map<std::string, std::string> options;
};

struct Setup {
  std::vector<PlayerSetup> players;
  std::map<std::string, std::string> rules;  // Those that are not the usual ones.
  std::optional<std::string> book;
  std::string openings;  // In words, with the book.
  std::int64_t seed = 0;
  std::optional<std::string> adjudication;
  std::string openings_digest;                // Equal for runs that draw from the same openings.
  std::optional<std::int64_t> opening_count;  // Unless random plies or dice make more.
  bool is_timed = false;
  std::optional<std::int64_t> after;  // The run of the stage before.
};

}  // namespace spar
