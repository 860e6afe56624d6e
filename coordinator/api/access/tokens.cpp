#include "coordinator/api/access/tokens.h"

#include <algorithm>

#include <fmt/core.h>
#include <openssl/crypto.h>

#include "engine/base/digest.h"
#include "engine/base/entropy.h"

namespace spar {

Tokens::Tokens(std::string_view owner, const std::vector<std::string>& workers)
    : has_owner_token_(!owner.empty()), is_any_set_(!owner.empty() || !workers.empty()) {
  if (has_owner_token_) add(owner, Role::kOwner);
  for (const std::string& token : workers) add(token, Role::kWorker);
}

void Tokens::add(std::string_view token, Role role) {
  known_.emplace_back(sha256("Bearer " + std::string(token)), role);
}

std::string Tokens::draw_for_own_worker() {
  std::string token = draw_token();
  add(token, Role::kWorker);
  return token;
}

Role Tokens::role_of(std::string_view authorization, bool is_own_user) const {
  if (is_own_user && !has_owner_token_ && (authorization.empty() || !is_any_set_))
    return Role::kOwner;
  const auto shown = sha256(authorization);
  Role role = Role::kStranger;
  for (const auto& [hash, its_role] : known_) {
    if (CRYPTO_memcmp(hash.data(), shown.data(), hash.size()) == 0) role = std::max(role, its_role);
  }
  return role;
}

std::string Tokens::why_refused() const {
  if (has_owner_token_) return "the token is wrong or missing; set SPAR_TOKEN or --token-file";
  if (is_any_set_) {
    return "the token is wrong or missing; a worker needs the workers' token, in SPAR_TOKEN or "
           "--token-file; other commands must come from the user who started this spar, on its "
           "machine, without a token";
  }
  return "only the user who started this spar has access, from its machine; to admit others, start "
         "it with a token, in SPAR_TOKEN or --token-file";
}

std::string draw_token() { return fmt::format("{:016x}{:016x}", unpredictable(), unpredictable()); }

}  // namespace spar
