// Positions that are each labelled with a result, as Texel tuners take them:
//
//     FEN c9 "1-0";      FEN [1.0]      FEN | score | result      FEN,0.5      FEN 1/2-1/2
#pragma once

#include <optional>

#include "engine/base/text_file.h"
#include "engine/records/record.h"

namespace spar {

struct LabelledRecord {
  Record record;
  double result = 0;  // The first player's share of the point.
};

class LabelledLines {
 public:
  // Nothing if the file begins with a game. It must outlive the result. Both throw InputError.
  static std::optional<LabelledLines> open(TextFile& file, Notation notation);

  // Nothing at the end of the file, or of all in its archive.
  std::optional<LabelledRecord> next();

 private:
  // As a header of columns gives them.
  struct Columns {
    char separator = ',';
    std::size_t position = 0;
    std::size_t result = 0;
  };

  LabelledLines(TextFile& file, Notation notation) : file_(&file), notation_(notation) {}
  bool read_header(const std::string& line);

  TextFile* file_;
  Notation notation_;
  std::optional<Columns> columns_;
};

}  // namespace spar
