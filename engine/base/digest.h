#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace spar {

std::array<unsigned char, 32> sha256(std::string_view bytes);

// A running SHA-256, shown as its first 128 bits.
class Digest {
 public:
  Digest();

  void add(std::string_view bytes);
  [[nodiscard]] std::string hex() const;

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

inline std::string digest_of_bytes(std::string_view bytes) {
  Digest digest;
  digest.add(bytes);
  return digest.hex();
}

inline constexpr std::size_t kFewestHashDigits = 7;

// Whether `text` is a digest or a git hash in lower case, or its first seven digits or more.
constexpr bool is_hash(std::string_view text) {
  return text.size() >= kFewestHashDigits && text.size() <= 64 &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace spar
