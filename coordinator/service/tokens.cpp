#include "coordinator/service/tokens.h"

#include <algorithm>
#include <stdexcept>

#include <openssl/crypto.h>
#include <openssl/evp.h>

namespace spar {
namespace {

std::array<unsigned char, 32> hash_of_header(std::string_view header) {
  static const EVP_MD* const kSha256 = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  std::array<unsigned char, 32> hash{};
  if (EVP_Digest(header.data(), header.size(), hash.data(), nullptr, kSha256, nullptr) != 1)
    throw std::runtime_error("OpenSSL cannot compute SHA-256");
  return hash;
}

}  // namespace

Tokens::Tokens(std::string_view owner, const std::vector<std::string>& workers) {
  if (owner.empty()) return;
  known_.emplace_back(hash_of_header("Bearer " + std::string(owner)), Role::kOwner);
  for (const std::string& token : workers)
    known_.emplace_back(hash_of_header("Bearer " + token), Role::kWorker);
}

Role Tokens::role_of(std::string_view authorization) const {
  if (known_.empty()) return Role::kOwner;
  const auto shown = hash_of_header(authorization);
  Role role = Role::kStranger;
  for (const auto& [hash, its_role] : known_) {
    if (CRYPTO_memcmp(hash.data(), shown.data(), hash.size()) == 0) role = std::max(role, its_role);
  }
  return role;
}

}  // namespace spar
