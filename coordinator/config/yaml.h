// Reads YAML into Nodes, with aliases and merge keys expanded. It refuses repeated keys, unclosed
// quotes and anything too large. Throws InputError.
#pragma once

#include <string>
#include <string_view>

#include "coordinator/config/node.h"

namespace spar {

inline constexpr std::size_t kLargestYaml = 1 << 20;  // Bytes, also with aliases expanded.
inline constexpr int kMostYamlValues = 100'000;       // With aliases expanded.
inline constexpr int kDeepestYaml = 16;

// The name of a config that flags stand for. Messages give no line of it.
inline constexpr const char* kCommandLine = "the command line";

// `what` names the whole document in messages.
Node load_yaml(const InputFile& file, std::string_view what);

// A value from the command line, which has a source but no lines.
Node parse_yaml(const std::string& text, const std::string& source, std::string_view what);

// The same values, as a person would write them. In yaml_writer.cpp.
std::string yaml_of_json(const std::string& json);

}  // namespace spar
