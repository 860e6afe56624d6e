#include "engine/records/record_file.h"

#include "engine/input/words.h"
#include "engine/records/formats.h"

namespace spar {
namespace {

std::unique_ptr<RecordReader> choose_reader(TextFile& file) {
  std::string line;
  while (trim(line).empty() && file.next_line(line)) {
  }
  file.put_back(line);
  const std::string_view text = trim(line);
  // A brace also opens a comment in move text, but no comment begins with a quote.
  const bool json = text == "{" || (text.starts_with('{') && trim(text.substr(1)).starts_with('"'));
  return json ? read_json_lines(file) : read_move_text(file);
}

}  // namespace

RecordFile::RecordFile(const std::filesystem::path& path)
    : file_(std::make_unique<TextFile>(path)), reader_(choose_reader(*file_)) {}

std::optional<Record> RecordFile::next() {
  auto record = reader_->next();
  if (record) record->number = ++games_;
  if (games_ == 0) throw InputError({file_->where().source}, "the file holds no game");
  return record;
}

}  // namespace spar
