#include "engine/records/record_file.h"

#include <algorithm>

#include "engine/input/words.h"
#include "engine/records/formats.h"

namespace spar {
namespace {

// Braces and parentheses begin comments and variations in move text too, so what follows decides.
bool opens(std::string_view text, char bracket, char then) {
  if (!text.starts_with(bracket)) return false;
  const std::string_view rest = trim(text.substr(1));
  return rest.starts_with(then) || (rest.empty() && bracket == '(');
}

std::unique_ptr<RecordReader> choose_reader(TextFile& file, Notation notation) {
  const std::string line = next_filled_line(file).value_or("");
  file.put_back(line);
  const std::string_view text = trim(line);
  if (opens(text, '{', '"')) return read_json_lines(file);
  if (opens(text, '(', ';')) return read_sgf(file);
  if (text == "[" || opens(text, '[', '{')) {
    throw InputError(file.where(), "a JSON list is not JSON Lines; put one object on each line");
  }
  const std::string_view first_word = text.substr(0, text.find_first_of(" \t{["));
  if (std::ranges::count(first_word, '/') >= 3 || first_word == "fen" || first_word == "startpos") {
    return read_position_lines(file, notation);
  }
  return read_move_text(file, notation);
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
    : file_(std::make_unique<TextFile>(file)) {
  file_->allow(kLongestRecord, "a game");
  reader_ = choose_reader(*file_, notation);
}

std::optional<Record> RecordFile::next() {
  file_->allow(kLongestRecord, "a game");
  auto record = reader_->next();
  if (record) record->number = ++games_;
  if (games_ == 0) throw InputError({file_->where().source}, "the file holds no game");
  return record;
}

}  // namespace spar
