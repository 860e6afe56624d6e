#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "coordinator/api/access/tokens.h"

namespace spar {

inline constexpr std::size_t kLargestSecret = 1 << 20;

// The tokens of a file or variable: one on each line, as TOKEN or NAME: TOKEN. All of this throws
// InputError, and no message shows a token.
class TokenList {
 public:
  // It must hold a token, and may have comments.
  static TokenList of_file(const std::string& file);
  // It may be unset.
  static TokenList of_variable(const char* variable);

  [[nodiscard]] std::vector<std::string> all() const;
  // Several must have names.
  [[nodiscard]] std::vector<OwnerToken> owners() const;
  // For a caller. Empty if there is none.
  [[nodiscard]] std::string only() const;

 private:
  TokenList(std::string source, std::string_view text, bool has_comments);

  std::string source_;
  std::vector<OwnerToken> tokens_;
};

}  // namespace spar
