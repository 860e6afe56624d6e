#include "engine/base/login_name.h"

#include <unistd.h>

#include <pwd.h>

#include "engine/base/input_error.h"

namespace spar {

const std::string& login_name() {
  static const std::string kName = [] {
    const passwd* user = getpwuid(geteuid());  // NOLINT(concurrency-mt-unsafe): the only call.
    return user != nullptr ? printable(user->pw_name) : "";
  }();
  return kName;
}

}  // namespace spar
