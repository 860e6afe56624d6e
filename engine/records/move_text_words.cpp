#include "engine/records/move_text_words.h"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/words.h"

namespace spar {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

constexpr auto kNowhere = std::string_view::npos;
constexpr std::string_view kDigits = "0123456789";

constexpr auto kPlainSpellings = std::to_array<Spelling>({
    {"\u00a0", " "},
    {"\u00d7", "x"},
    {"\u2011", "-"},
    {"\u2013", "-"},
    {"\u2014", "-"},
    {"\u2026", "..."},
    {"\u2212", "-"},
    {"♔", "K"},
    {"♕", "Q"},
    {"♖", "R"},
    {"♗", "B"},
    {"♘", "N"},
    {"♚", "K"},
    {"♛", "Q"},
    {"♜", "R"},
    {"♝", "B"},
    {"♞", "N"},
});

constexpr auto kResultSpellings = std::to_array<Spelling>({
    {"1-0", "1-0"},
    {"1 - 0", "1-0"},
    {"1:0", "1-0"},
    {"0-1", "0-1"},
    {"0 - 1", "0-1"},
    {"0:1", "0-1"},
    {"1/2-1/2", "1/2-1/2"},
    {"1/2 - 1/2", "1/2-1/2"},
    {"1/2", "1/2-1/2"},
    {"½-½", "1/2-1/2"},
    {"½ - ½", "1/2-1/2"},
    {"0.5-0.5", "1/2-1/2"},
    {"*", "*"},
});

// What annotators write after a move, in ASCII and in the signs of Chess Informant.
constexpr auto kGlyphs = std::to_array<std::string_view>(
    {"!", "?", "+", "#", "=", "/", "-", "~", "±", "∓", "⩲", "⩱", "∞", "‼", "⁇", "⁉", "⁈",
     "□", "⨀", "⊙", "○", "→", "↑", "⇆", "⇄", "⟳", "∆", "Δ", "⨁", "⊕", "⌓", "†", "‡"});

bool is_ascii(char c) { return (c & 0x80) == 0; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

// The "(3)" of a tower move is part of the word.
bool ends_word(std::string_view text, std::size_t i) {
  if (i == text.size() || is_space(text[i])) return true;
  if (const char c = text[i]; c != '(') return c == '{' || c == ';' || c == ',' || c == '$';
  const std::size_t close = text.find_first_not_of(kDigits, i + 1);
  return close == kNowhere || close == i + 1 || text[close] != ')';
}

std::string_view without_glyphs(std::string_view word) {
  while (!word.empty() && !is_digit(word.back())) {
    const auto* glyph =
        std::ranges::find_if(kGlyphs, [&](std::string_view sign) { return word.ends_with(sign); });
    if (glyph == kGlyphs.end()) break;
    word.remove_suffix(glyph->size());
  }
  return word;
}

// The rest of the line, if `text` begins with the quote and bracket that end a tag.
std::optional<std::string_view> after_tag_end(std::string_view text) {
  if (!text.starts_with('"')) return std::nullopt;
  text = trim_start(text.substr(1));
  return text.starts_with(']') ? std::optional(text.substr(1)) : std::nullopt;
}

// In [Site "D:\games\"] the last backslash is no escape, since no later quote could end the value.
bool is_last_tag_end(std::string_view text) {
  const auto rest = after_tag_end(text);
  if (!rest) return false;
  const std::size_t next = rest->find('"');
  return next == kNowhere || (trim_start(*rest).starts_with('[') && (*rest)[next - 1] == ' ' &&
                              !rest->substr(next).starts_with("\"]"));
}

}  // namespace

std::string plain_punctuation(std::string line) {
  if (std::ranges::all_of(line, is_ascii)) return line;
  std::string plain;
  for (std::string_view rest = line; !rest.empty();) {
    const auto* fancy = is_ascii(rest[0])
                            ? kPlainSpellings.end()
                            : std::ranges::find_if(kPlainSpellings, [&](const Spelling& spelling) {
                                return rest.starts_with(spelling.first);
                              });
    plain += fancy == kPlainSpellings.end() ? rest.substr(0, 1) : fancy->second;
    rest.remove_prefix(fancy == kPlainSpellings.end() ? 1 : fancy->first.size());
  }
  return plain;
}

// The value ends at the quote before ']', since many programs do not escape the quotes inside it.
std::optional<PgnTag> take_tag(std::string_view& text) {
  const std::size_t open = text.find('"');
  if (!text.starts_with('[') || open == kNowhere) return std::nullopt;
  PgnTag tag{.name = std::string(trim(text.substr(1, open - 1)))};
  for (std::size_t i = open + 1; i < text.size(); ++i) {
    if (const auto rest = after_tag_end(text.substr(i))) {
      text = *rest;
      return tag;
    }
    const std::string_view after = text.substr(i + 1);
    const bool escapes = text[i] == '\\' && (after.starts_with('\\') ||
                                             (after.starts_with('"') && !is_last_tag_end(after)));
    if (escapes) ++i;
    tag.value += text[i];
  }
  return std::nullopt;
}

std::optional<std::string> take_move_number(std::string_view& text, Notation notation) {
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
  if (digits.empty()) return std::nullopt;
  const std::string_view rest = text.substr(digits.size());
  // 0000 is a null move.
  const bool is_bare =
      notation == Notation::kKnown && digits[0] != '0' && (rest.empty() || is_space(rest[0]));
  if (!is_bare && !rest.starts_with('.')) return std::nullopt;
  const std::string_view dots = rest.substr(0, rest.find_first_not_of(". "));
  text = rest.substr(dots.size());
  return std::string(digits) + (std::ranges::count(dots, '.') > 1 ? "..." : ".");
}

std::optional<std::string_view> take_result(std::string_view& text) {
  if (text.empty() || is_letter(text[0])) return std::nullopt;
  for (const auto& [spelling, standard] : kResultSpellings) {
    if (!text.starts_with(spelling[0]) || !text.starts_with(spelling)) continue;
    const std::string_view rest = text.substr(spelling.size());
    if (!ends_word(rest, 0) && rest[0] != '[') continue;
    text = rest;
    return standard;
  }
  return std::nullopt;
}

std::string_view take_move(std::string_view& text) {
  std::size_t length = 1;
  while (!ends_word(text, length)) ++length;
  std::string_view word = text.substr(0, length);
  // A result that follows without a space is left for later.
  for (const std::string_view result : {"*", "1-0", "0-1", "1/2-1/2"}) {
    if (word.size() > result.size() && word.ends_with(result)) word.remove_suffix(result.size());
  }
  text.remove_prefix(word.size());
  if (word.find_first_not_of('-') == kNowhere) return word;  // A null move.
  word = without_glyphs(word);
  return word.starts_with('$') || word == "e.p." || word == "e.p" || word == "ep" ? "" : word;
}

}  // namespace spar
