#include "cli/launch/launch_folder.h"

#include <sys/stat.h>

#include <cerrno>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include "cli/output/output_file.h"
#include "coordinator/api/access/tokens.h"
#include "engine/base/digest.h"
#include "engine/base/input_error.h"
#include "engine/base/words.h"

namespace spar {

namespace fs = std::filesystem;

LaunchFolder::LaunchFolder(const std::string& path) {
  if (path.empty()) throw InputError("--dir needs a folder's name");
  path_ = (fs::weakly_canonical(fs::absolute(path)) / "").parent_path();
  if (!is_plain_text(path_.string()) || path_.string().find('\\') != std::string::npos)
    throw InputError(
        {"--dir"}, "Slurm cannot write logs where the path has a backslash or a control character");
}

void LaunchFolder::create() const {
  if (mkdir(path_.c_str(), S_IRWXU) != 0 && errno != EEXIST)
    throw InputError({path_.string()},
                     "cannot make this folder: " + std::generic_category().message(errno));
  if (!fs::is_directory(path_) ||
      (fs::status(path_).permissions() & (fs::perms::group_all | fs::perms::others_all)) !=
          fs::perms::none)
    throw InputError({path_.string()},
                     "tokens go here, so it must be a folder for you alone; chmod 700 it, or give "
                     "another --dir");
}

std::string LaunchFolder::write(std::string_view name, std::string_view text) const {
  replace_file(file(name), text);
  fs::permissions(file(name), fs::perms::owner_read | fs::perms::owner_write);
  return file(name);
}

std::string LaunchFolder::token_file(std::string_view name, const std::string& token) const {
  if (!token.empty()) return write(name, token + "\n");
  if (fs::exists(file(name))) return file(name);
  return write(name, draw_token() + "\n");
}

std::string LaunchFolder::log_pattern(std::string_view pattern) const {
  return fmt::format("{}/{}", boost::replace_all_copy(path_.string(), "%", "%%"), pattern);
}

std::string LaunchFolder::workers_job() const {
  return "spar-" + digest_of_bytes(path_.string()).substr(0, 8);
}

}  // namespace spar
