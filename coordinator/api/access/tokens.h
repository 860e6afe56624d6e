#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace spar {

// In order of privilege.
enum class Role : std::uint8_t { kStranger, kWorker, kOwner };

struct OwnerToken {
  std::string token;
  std::string name;  // Of whoever holds it; may be empty.
};

struct Identity {
  Role role = Role::kStranger;
  std::string name;  // For an owner: that of the token, or without one, the user's login name.
};

// Who may call. It compares hashes in constant time, so timing reveals no token or length.
class Tokens {
 public:
  Tokens() = default;
  // Without an owner's token, the owner is the user who runs this process.
  Tokens(const std::vector<OwnerToken>& owners, const std::vector<std::string>& workers);

  // Returns a new worker's token. Unlike a configured one, it does not change who the owner is.
  std::string draw_for_own_worker();

  [[nodiscard]] bool has_owner_token() const { return has_owner_token_; }
  // For the value of an `authorization` header. Once any token is set, a caller that shows one is
  // judged by that alone.
  [[nodiscard]] Identity identify(std::string_view authorization, bool is_own_user) const;
  // The message for an unauthenticated caller.
  [[nodiscard]] std::string why_refused() const;

 private:
  void add(std::string_view token, Identity holder);

  bool has_owner_token_ = false;
  bool is_any_set_ = false;
  std::vector<std::pair<std::array<unsigned char, 32>, Identity>> known_;
};

// 128 random bits.
std::string draw_token();

}  // namespace spar
