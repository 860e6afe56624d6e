#include "engine/base/digest.h"

#include <span>
#include <stdexcept>

#include <fmt/format.h>
#include <openssl/evp.h>

namespace spar {
namespace {

void check(int status) {
  if (status != 1) throw std::runtime_error("OpenSSL cannot compute SHA-256");
}

}  // namespace

std::array<unsigned char, 32> sha256(std::string_view bytes) {
  // Fetched once, as every call to a coordinator has its token hashed.
  static const EVP_MD* const kSha256 = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  std::array<unsigned char, 32> hash{};
  check(EVP_Digest(bytes.data(), bytes.size(), hash.data(), nullptr, kSha256, nullptr));
  return hash;
}

Digest::Digest() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  check(context_ ? EVP_DigestInit_ex(context_.get(), EVP_sha256(), nullptr) : 0);
}

void Digest::add(std::string_view bytes) {
  check(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()));
}

std::string Digest::hex() const {
  const Digest copy;
  check(EVP_MD_CTX_copy_ex(copy.context_.get(), context_.get()));
  std::array<unsigned char, EVP_MAX_MD_SIZE> bytes{};
  check(EVP_DigestFinal_ex(copy.context_.get(), bytes.data(), nullptr));
  return fmt::format("{:02x}", fmt::join(std::span(bytes).first(16), ""));
}

}  // namespace spar
