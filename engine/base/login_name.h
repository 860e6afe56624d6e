#pragma once

#include <string>

namespace spar {

// Of the user who runs this process. Empty if that user has none, as in many containers.
const std::string& login_name();

}  // namespace spar
