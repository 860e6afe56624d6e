#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/input_error.h"
#include "engine/base/input_file.h"

namespace spar {

class CarriedFiles;

// A YAML value that remembers where it was written. Its readers throw InputError with that place.
struct Node {
  enum class Kind : std::uint8_t { kNull, kScalar, kList, kMap };

  Kind kind = Kind::kNull;
  std::string key;  // Its name in messages, and in its map if it has one.
  std::string scalar;
  std::vector<Node> children;
  Location where;
  std::filesystem::path folder;     // What a path written here is relative to.
  CarriedFiles* carried = nullptr;  // A submitted config reads these, not the disk.

  [[noreturn]] void fail(std::string_view cause) const;

  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] std::int64_t integer(std::int64_t min, std::int64_t max) const;
  [[nodiscard]] double real(double min, double max) const;
  // A place on this machine, which a submitted config cannot name.
  [[nodiscard]] std::filesystem::path path() const;
  // The file that it names. `hint` is added to the message if there is none.
  [[nodiscard]] InputFile file(std::string_view hint = "") const;
  // The index of its text in `choices`. If those are true and false, yes and no work too.
  [[nodiscard]] std::size_t choice(std::span<const std::string_view> choices) const;
  [[nodiscard]] bool truth() const;

  // A null value reads as an empty list or map.
  [[nodiscard]] std::span<const Node> items() const;
  [[nodiscard]] std::span<const Node> entries() const;
  void allow_only(const std::vector<std::string_view>& keys) const;
  [[nodiscard]] const Node* find(std::string_view name) const;
  [[nodiscard]] const Node& at(std::string_view name) const;

  // Sets `carried`, here and below.
  void carry(CarriedFiles* files);
};

}  // namespace spar
