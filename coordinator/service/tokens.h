#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace spar {

// Each may do all that those before it may.
enum class Role : std::uint8_t { kStranger, kWorker, kOwner };

// Who may call. It keeps only hashes, so that comparing shows neither a token nor its length.
class Tokens {
 public:
  // Without an owner's token, everyone is the owner.
  Tokens() = default;
  Tokens(std::string_view owner, const std::vector<std::string>& workers);

  [[nodiscard]] bool are_set() const { return !known_.empty(); }
  // For the value of an `authorization` header.
  [[nodiscard]] Role role_of(std::string_view authorization) const;

 private:
  std::vector<std::pair<std::array<unsigned char, 32>, Role>> known_;
};

}  // namespace spar
