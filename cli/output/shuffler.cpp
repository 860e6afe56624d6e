#include "cli/output/shuffler.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

namespace spar {
namespace {

[[noreturn]] void fail_to_shuffle() {
  const int error = errno;
  throw std::system_error(error, std::generic_category(),
                          "cannot shuffle in " + std::filesystem::temp_directory_path().string() +
                              " (TMPDIR chooses the folder)");
}

}  // namespace

Shuffler::Pile Shuffler::new_pile() {
  std::string path = std::filesystem::temp_directory_path() / "spar-shuffle-XXXXXX";
  const int made = mkstemp(path.data());
  if (made < 0) fail_to_shuffle();
  Pile pile(path, std::ios::in | std::ios::out | std::ios::binary);
  close(made);
  unlink(path.c_str());
  return pile;
}

void Shuffler::add(std::string_view piece) {
  while (held_.size() + piece.size() > most_bytes_) {
    const std::size_t room = most_bytes_ - held_.size();
    held_ += piece.substr(0, room);
    piece.remove_prefix(room);
    deal();
  }
  held_.reserve(most_bytes_);
  held_ += piece;
}

void Shuffler::deal() {
  constexpr int kPiles = 64;
  while (piles_.size() < kPiles) piles_.push_back(new_pile());
  std::size_t dealt = 0;
  for (; dealt + record_bytes_ <= held_.size(); dealt += record_bytes_) {
    Pile& pile = piles_[random_.below(kPiles)];
    if (!pile.write(&held_[dealt], static_cast<std::streamsize>(record_bytes_))) fail_to_shuffle();
  }
  held_.erase(0, dealt);
}

void Shuffler::finish(const std::function<void(std::string_view)>& write) {
  if (piles_.empty()) {
    for (std::size_t left = held_.size() / record_bytes_; left > 1; --left) {
      const auto record = [&](std::size_t index) {
        return held_.begin() + static_cast<std::ptrdiff_t>(index * record_bytes_);
      };
      const std::size_t chosen = random_.below(static_cast<int>(left));
      if (chosen + 1 < left) std::swap_ranges(record(chosen), record(chosen + 1), record(left - 1));
    }
    write(held_);
    return;
  }
  deal();
  held_.shrink_to_fit();
  std::string block(std::size_t{1} << 16, '\0');
  for (Pile& pile : piles_) {
    if (!pile.flush() || !pile.seekg(0)) fail_to_shuffle();
    Shuffler part(record_bytes_, random_.next(), most_bytes_);
    while (pile) {
      if (pile.read(block.data(), std::ssize(block)).bad()) fail_to_shuffle();
      part.add({block.data(), static_cast<std::size_t>(pile.gcount())});
    }
    pile.close();
    part.finish(write);
  }
}

}  // namespace spar
