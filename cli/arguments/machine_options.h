// What a worker is told of its own machine.
#pragma once

#include <vector>

#include "cli/arguments/command.h"
#include "worker/tasks/tablebases.h"

namespace spar {

inline constexpr Option kSyzygyOption{
    .name = "--syzygy",
    .value = "FOLDER",
    .help = "this machine's Syzygy tables, for adjudicate.tablebases"};
inline constexpr Option kPinOption{.name = "--pin",
                                   .help = "bind each game to cores of its own, whole cores first"};

// Null without --syzygy. Throws InputError.
const Tablebases* tablebases_of(const Arguments& arguments);

// A processor for each of `cores`; none without --pin. Throws InputError if there are too few.
std::vector<int> pinned_cpus(const Arguments& arguments, int cores);

}  // namespace spar
