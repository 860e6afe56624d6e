// What a request asks of the API. Reading any of it throws InputError.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "coordinator/views/json.h"

namespace spar {

// The rows of any list.
inline constexpr std::int64_t kRowsOnPage = 50;

struct ApiCall {
  std::vector<std::string> parts;  // Those that its route's pattern captures.
  std::multimap<std::string, std::string> query;
  std::string body;
  std::string caller;  // As in Identity.

  // A parameter that is absent or empty is "", 0 or false.
  [[nodiscard]] std::string text(const char* name) const;
  [[nodiscard]] std::string choice(const char* name,
                                   std::span<const std::string_view> choices) const;
  [[nodiscard]] std::int64_t number(const char* name) const;
  [[nodiscard]] bool flag(const char* name) const;
};

// An object of texts, numbers, booleans and lists of texts. An absent field is empty, 0 or false.
class JsonBody {
 public:
  JsonBody(std::string_view body, std::initializer_list<std::string_view> fields);

  [[nodiscard]] bool has(const char* key) const { return json_.contains(key); }
  [[nodiscard]] std::string text(const char* key) const;
  [[nodiscard]] std::vector<std::string> texts(const char* key) const;
  [[nodiscard]] std::int64_t number(const char* key, std::int64_t min, std::int64_t max) const;
  [[nodiscard]] bool flag(const char* key) const;

 private:
  Json json_;
};

// Whether each word of `search` is in `text`, whatever their case.
bool has_words(std::string_view text, std::string_view search);

// The page of `rows` that begins at `from`.
template <class Row>
std::span<const Row> page_of(const std::vector<Row>& rows, std::int64_t from) {
  const std::int64_t first = std::min<std::int64_t>(from, std::ssize(rows));
  return std::span(rows).subspan(first,
                                 std::min<std::int64_t>(kRowsOnPage, std::ssize(rows) - first));
}

}  // namespace spar
