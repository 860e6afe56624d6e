#include "engine/base/input_file.h"

#include <fstream>

#include "engine/base/input_error.h"

namespace spar {

void read_blocks(const std::filesystem::path& path,
                 const std::function<void(std::string_view)>& take) {
  std::ifstream in(path == "-" ? "/dev/stdin" : path, std::ios::binary);
  std::string block(std::size_t{1} << 16, '\0');
  while (in.read(block.data(), std::ssize(block)).gcount() > 0)
    take(std::string_view(block).substr(0, in.gcount()));
  if (!in.eof()) throw InputError({path.string()}, "cannot read this file");
}

}  // namespace spar
