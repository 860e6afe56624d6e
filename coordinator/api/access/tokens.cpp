#include "coordinator/api/access/tokens.h"

#include <fmt/core.h>
#include <openssl/crypto.h>

#include "engine/base/digest.h"
#include "engine/base/entropy.h"
#include "engine/base/login_name.h"

namespace spar {

Tokens::Tokens(const std::vector<OwnerToken>& owners, const std::vector<std::string>& workers)
    : has_owner_token_(!owners.empty()), is_any_set_(!owners.empty() || !workers.empty()) {
  for (const auto& [token, name] : owners) add(token, {.role = Role::kOwner, .name = name});
  for (const std::string& token : workers) add(token, {.role = Role::kWorker});
}

void Tokens::add(std::string_view token, Identity holder) {
  known_.emplace_back(sha256("Bearer " + std::string(token)), std::move(holder));
}

std::string Tokens::draw_for_own_worker() {
  std::string token = draw_token();
  add(token, {.role = Role::kWorker});
  return token;
}

Identity Tokens::identify(std::string_view authorization, bool is_own_user) const {
  if (is_own_user && !has_owner_token_ && (authorization.empty() || !is_any_set_))
    return {.role = Role::kOwner, .name = login_name()};
  const auto shown = sha256(authorization);
  Identity caller;
  for (const auto& [hash, holder] : known_) {
    if (CRYPTO_memcmp(hash.data(), shown.data(), hash.size()) == 0 && holder.role > caller.role)
      caller = holder;
  }
  return caller;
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
