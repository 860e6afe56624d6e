#include "engine/records/record_file.h"

#include <algorithm>

#include "engine/base/words.h"
#include "engine/records/formats.h"

namespace spar {
namespace {

// Braces and parentheses begin comments and variations in move text too, so what follows decides.
bool opens(std::string_view text, char bracket, char then) {
  if (!text.starts_with(bracket)) return false;
  const std::string_view rest = trim(text.substr(1));
  return rest.starts_with(then) || (rest.empty() && bracket == '(');
}

RecordReader choose_reader(TextFile& file, Notation notation) {
  const std::string line = next_filled_line(file).value_or("");
  file.put_back(line);
  const std::string_view text = trim(line);
  if (opens(text, '{', '"')) return [&file] { return read_json_line(file); };
  if (opens(text, '(', ';')) return sgf_reader(file);
  if (text == "[" || opens(text, '[', '{')) {
    throw InputError(file.where(), "a JSON list is not JSON Lines; put one object on each line");
  }
  if (is_opening_list_header(text)) return opening_list_reader(file, notation);
  if (begins_with_position(text))
    return [&file, notation] { return read_epd_line(file, notation); };
  return move_text_reader(file, notation);
}

}  // namespace

bool is_comment_line(std::string_view line) {
  line = trim_start(line);
  return line.substr(0, 1).find_first_of("#%;") == 0 || line.starts_with("//");
}

std::optional<std::string> next_filled_line(TextFile& file) {
  for (std::string line; file.next_line(line);) {
    if (!trim(line).empty() && !is_comment_line(line)) return line;
  }
  return std::nullopt;
}

RecordFile::RecordFile(const InputFile& file, Notation notation)
    : RecordFile(std::make_unique<TextFile>(file, TextFile::Archive::kManyFiles), notation) {}

RecordFile::RecordFile(std::unique_ptr<TextFile> file, Notation notation)
    : file_(std::move(file)), notation_(notation) {
  file_->allow(kLongestRecord, "a game");
  reader_ = choose_reader(*file_, notation);
}

std::optional<Record> RecordFile::next() {
  file_->allow(kLongestRecord, "a game");
  auto record = reader_();
  while (!record && file_->next_file()) {
    games_ = 0;
    reader_ = choose_reader(*file_, notation_);
    record = reader_();
  }
  if (!record && !has_game_) throw InputError({file_->where().source}, "the file holds no game");
  if (!record) return std::nullopt;
  has_game_ = true;
  record->number = ++games_;
  if (record->flaw) throw BadRecord(*record->flaw);
  return record;
}

}  // namespace spar
