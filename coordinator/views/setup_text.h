// What a run has tested, in words.
#pragma once

#include <string>
#include <vector>

#include "coordinator/model/setup.h"
#include "coordinator/views/table.h"

namespace spar {

// As git shortens it.
std::string short_hash(const std::string& hash);

// "commit 9f8e7d6a1b2c, bench 1234567"
std::string program_text(const PlayerSetup& player);
// "Hash=16, Threads=2". Of very many, it gives the first few and the number of the others.
std::string options_text(const PlayerSetup& player);

// Its rules, openings and adjudication.
std::vector<Row> condition_rows(const Setup& setup);
// A row for each player, with what only it has, and then rows for all that they share. With
// `has_base`, the others are being tested against the last.
std::vector<Row> setup_rows(const Setup& setup, bool has_base);

}  // namespace spar
