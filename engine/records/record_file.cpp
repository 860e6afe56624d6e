#include "engine/records/record_file.h"

#include <algorithm>
#include <utility>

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

bool RecordFile::next_file() {
  if (!file_->next_file()) return false;
  games_ = 0;
  file_->allow(kLongestRecord, "a game");
  reader_ = choose_reader(*file_, notation_);
  return true;
}

std::optional<RecordFile> RecordFile::next_piece() {
  if (is_reader_in_use_) return std::nullopt;
  file_->allow(std::string::npos, "");
  const Location before = file_->where();
  std::string text;
  std::int64_t games = 0;
  bool is_among_tags = false;
  for (std::string line; file_->next_line(line);) {
    const bool begins_game = !is_among_tags && line.starts_with(kEventTag);
    if (begins_game && text.size() >= kPieceBytes) {
      file_->put_back(line);
      break;
    }
    games += begins_game ? 1 : 0;
    if (games == 0 || text.size() > kLongestRecord) {
      file_->put_back(text + line);
      return std::nullopt;
    }
    if (!trim(line).empty()) is_among_tags = trim_start(line).starts_with('[');
    text.append(line).push_back('\n');
  }
  if (text.empty()) return next_file() ? next_piece() : std::nullopt;

  RecordFile piece(std::make_unique<TextFile>(before, std::move(text)), notation_);
  piece.games_ = std::exchange(games_, games_ + games);
  has_game_ = true;
  return piece;
}

std::optional<Record> RecordFile::next() {
  file_->allow(kLongestRecord, "a game");
  auto record = reader_();
  while (!record && next_file()) record = reader_();
  is_reader_in_use_ = true;
  if (!record && !has_game_) throw InputError({file_->where().source}, "the file holds no game");
  if (!record) return std::nullopt;
  has_game_ = true;
  record->number = ++games_;
  if (record->flaw) throw BadRecord(*record->flaw);
  return record;
}

}  // namespace spar
