#include "worker/process/line_buffer.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

namespace spar {

void LineBuffer::fill(int descriptor) {
  if (begin_ > 0) std::copy(bytes_.begin() + begin_, bytes_.begin() + end_, bytes_.begin());
  end_ -= std::exchange(begin_, 0);
  const ssize_t size = read(descriptor, &bytes_[end_], bytes_.size() - end_);
  if (size > 0) end_ += size;
  closed_ = size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR);
}

std::optional<std::string_view> LineBuffer::take() {
  while (begin_ < end_) {
    const std::string_view rest = std::string_view(bytes_).substr(begin_, end_ - begin_);
    std::string_view line = rest.substr(0, rest.find('\n'));
    const bool is_whole = line.size() < rest.size();
    if (!is_whole && !closed_ && rest.size() < kLongestLine) break;
    begin_ += line.size() + (is_whole ? 1 : 0);
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (!std::exchange(in_cut_line_, !is_whole)) return line;
  }
  return std::nullopt;
}

}  // namespace spar
