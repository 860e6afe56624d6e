#include "cli/arguments/token_list.h"

#include <algorithm>
#include <set>

#include "cli/arguments/command.h"
#include "engine/base/text_file.h"
#include "engine/base/words.h"

namespace spar {
namespace {

constexpr std::string_view kFormOfToken =
    "a token is one word of 1 to 1000 ASCII characters, with a letter or digit; a name goes before "
    "it, as in `ann: TOKEN`";

bool is_token(std::string_view token) {
  return token.size() <= 1000 &&
         lower_case(token).find_first_of("abcdefghijklmnopqrstuvwxyz0123456789") !=
             std::string::npos &&
         std::ranges::all_of(token, [](char c) { return c > ' ' && c <= '~'; });
}

// Without the colon, the last word of a passphrase would be taken for a token.
OwnerToken token_on(std::string_view line) {
  constexpr std::size_t kLongestName = 100;
  const std::size_t space = line.find_last_of(" \t");
  const std::string_view token = line.substr(space + 1);
  if (!is_token(token)) throw InputError(kFormOfToken);
  if (space == std::string_view::npos) return {.token = std::string(token)};
  std::string_view name = trim(line.substr(0, space));
  if (name.find(':') != name.size() - 1) throw InputError(kFormOfToken);
  name = trim(name.substr(0, name.size() - 1));
  if (name.empty() || name.size() > kLongestName || !is_plain_text(name))
    throw InputError("the name of a token is 1 to 100 bytes of UTF-8 text");
  return {.token = std::string(token), .name = std::string(name)};
}

}  // namespace

TokenList::TokenList(std::string source, std::string_view text, bool has_comments)
    : source_(std::move(source)) {
  for (const std::string_view line : split(text, '\n')) {
    if (!trim(line).empty() && !(has_comments && trim(line).starts_with('#')))
      tokens_.push_back(located({source_}, [&] { return token_on(trim(line)); }));
  }
  if (tokens_.empty() && (has_comments || !text.empty())) throw InputError({source_}, kFormOfToken);
}

TokenList TokenList::of_file(const std::string& file) {
  return {file, read_text(file, kLargestSecret), true};
}

TokenList TokenList::of_variable(const char* variable) {
  return {variable, environment(variable), false};
}

std::vector<std::string> TokenList::all() const {
  std::vector<std::string> tokens;
  std::ranges::transform(tokens_, std::back_inserter(tokens), &OwnerToken::token);
  return tokens;
}

std::vector<OwnerToken> TokenList::owners() const {
  if (tokens_.size() > 1 && std::ranges::count(tokens_, "", &OwnerToken::name) > 0)
    throw InputError({source_}, "each of several tokens needs a name, as in `ann: TOKEN`");
  std::set<std::string> seen;
  for (const auto& [token, name] : tokens_) {
    if (!seen.insert(token).second)
      throw InputError({source_}, "the token of " + quote(name) + " is on an earlier line too");
  }
  return tokens_;
}

std::string TokenList::only() const {
  if (tokens_.size() > 1)
    throw InputError({source_}, "this has several tokens; a command or worker takes only its own");
  return tokens_.empty() ? "" : tokens_[0].token;
}

}  // namespace spar
