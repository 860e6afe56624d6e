#include "coordinator/service/tokens.h"

#include <algorithm>

#include <openssl/crypto.h>

#include "engine/digest.h"

namespace spar {

Tokens::Tokens(std::string_view owner, const std::vector<std::string>& workers) {
  if (owner.empty()) return;
  known_.emplace_back(sha256("Bearer " + std::string(owner)), Role::kOwner);
  for (const std::string& token : workers)
    known_.emplace_back(sha256("Bearer " + token), Role::kWorker);
}

Role Tokens::role_of(std::string_view authorization) const {
  if (known_.empty()) return Role::kOwner;
  const auto shown = sha256(authorization);
  Role role = Role::kStranger;
  for (const auto& [hash, its_role] : known_) {
    if (CRYPTO_memcmp(hash.data(), shown.data(), hash.size()) == 0) role = std::max(role, its_role);
  }
  return role;
}

}  // namespace spar
