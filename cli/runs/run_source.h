#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments/command.h"
#include "coordinator/exports/exports.h"
#include "coordinator/model/listing.h"

namespace spar {

// Where a command finds runs: in a store here, or at a coordinator. All throw InputError.
class RunSource : public Interface {
 public:
  virtual StoreStatus status() = 0;
  virtual RunStatus status(const std::string& run) = 0;
  virtual RunList list(const RunQuery& query) = 0;
  virtual FleetStatus fleet() = 0;
  // Returns its note.
  virtual std::string export_run(const std::string& run, const ExportOptions& options,
                                 const Write& write) = 0;
  virtual std::string report(const std::string& run) = 0;
  // Returns its last status.
  virtual RunStatus remove(const std::string& run) = 0;
  // Copies the whole store to `file`.
  virtual void back_up(const std::string& file) = 0;
};

std::vector<Option> run_source_options();
std::unique_ptr<RunSource> run_source(const Arguments& arguments);

// The argument RUN, which is empty only if it was not given.
std::string run_of(const Arguments& arguments);

}  // namespace spar
