#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "coordinator/config/node.h"
#include "coordinator/config/submission.h"
#include "coordinator/model/config.h"
#include "engine/base/listed_engine.h"

namespace spar {

// Parses a config and its later stages, and then prepares them: reads their books, grows a tree and
// so on. Both throw InputError, with file and line, for anything that a run could stumble over
// later. `kind` is the command that will run the config, or empty for any; `listed` is this
// machine's engines file. Branches and tags are left for pin_commits.
Config read_config(const Node& root, std::string_view kind, const EngineList& listed = {});
Config load_config(const InputFile& file, std::string_view kind,
                   std::span<const std::string> overrides, const EngineList& listed = {});

// Checks a config as a coordinator will, and gathers the files that it reads.
std::pair<Submission, Config> pack_config(const InputFile& file,
                                          std::vector<std::string> overrides);
// The same for engines, as ENGINE@REF, of which all but the last are tested against that. Only the
// preset names files. The run's name may be empty.
Submission pack_test(std::span<const std::string> engines, const std::string& preset,
                     const std::string& name);
// These read nothing from the disk but the programs that are `listed`. A stored submission may be
// in the words of an earlier release, and `resolved` is what that made of it: the result has the
// same stage, commits and seed.
Config unpack_config(const Submission& submission, const EngineList& listed = {});
Config unpack_stored_config(Submission submission, std::string_view resolved,
                            const EngineList& listed);

}  // namespace spar
