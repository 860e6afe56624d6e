#pragma once

#include <istream>
#include <string>

namespace spar {

// Twelve hex digits that are equal on machines whose processors have the same model and
// instructions, whatever their number of cores and their clock rate at the moment.
std::string processor_id();

// The same, from text in the form of /proc/cpuinfo.
std::string processor_id(std::istream& cpuinfo);

}  // namespace spar
