#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace spar {

// Cuts what arrives on a pipe into lines.
class LineBuffer {
 public:
  static constexpr std::size_t kLongestLine = std::size_t{1} << 16;

  // Reads what the descriptor has now. Call it only when there is no line to take.
  void fill(int descriptor);

  // Without its LF or CRLF, and valid until the next fill. A longer line than kLongestLine is cut.
  std::optional<std::string_view> take();

  // Whether the other end is closed.
  [[nodiscard]] bool closed() const { return closed_; }

 private:
  std::string bytes_ = std::string(kLongestLine, '\0');
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  bool in_cut_line_ = false;
  bool closed_ = false;
};

}  // namespace spar
