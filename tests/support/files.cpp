#include "tests/support/files.h"

#include <unistd.h>

#include <fstream>
#include <sstream>
#include <stdexcept>

#include <nlohmann/json.hpp>
#include <zlib.h>

#include "engine/base/words.h"
#include "tests/support/paths.h"

namespace spar {

Scratch::Scratch(const std::filesystem::path& parent) {
  std::string pattern = parent / "spar-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  folder_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  remove_all(folder_, ignored);
}

std::string Scratch::write(std::string_view name, std::string_view bytes) const {
  create_directories((folder_ / name).parent_path());
  std::ofstream(folder_ / name, std::ios::binary) << bytes;
  return path(name);
}

std::string contents_of(const std::filesystem::path& file) {
  const std::ifstream in(file, std::ios::binary);
  if (!in) throw std::runtime_error("cannot read " + file.string());
  std::ostringstream bytes;
  bytes << in.rdbuf();
  return bytes.str();
}

std::string gzipped(const std::string& bytes) {
  const Scratch scratch;
  gzFile file = gzopen(scratch.path("packed").c_str(), "wb");
  gzwrite(file, bytes.data(), static_cast<unsigned>(bytes.size()));
  gzclose(file);
  return contents_of(scratch.path("packed"));
}

std::string source_path(std::string_view relative) {
  return std::filesystem::path(kSourceFolder) / relative;
}

std::vector<Json> json_lines(std::string_view text) {
  std::vector<Json> rows;
  if (text.empty()) return rows;
  for (const std::string_view line : split(trim(text), '\n')) rows.push_back(Json::parse(line));
  return rows;
}

std::vector<Json> vectors(std::string_view name) {
  return json_lines(contents_of(source_path("tests/data/").append(name)));
}

}  // namespace spar
