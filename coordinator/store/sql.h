// For the sources of the store alone.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <SQLiteCpp/SQLiteCpp.h>

namespace spar {

struct Blob {
  std::string_view bytes;
};

inline void bind_value(SQLite::Statement& statement, int index, Blob blob) {
  // SQLite takes a null pointer for NULL.
  const void* data = blob.bytes.empty() ? "" : blob.bytes.data();
  statement.bind(index, data, static_cast<int>(blob.bytes.size()));
}

// Keys and ids fill 64 bits, and SQLite's integers are signed.
inline void bind_value(SQLite::Statement& statement, int index, std::uint64_t id) {
  statement.bind(index, static_cast<std::int64_t>(id));
}

void bind_value(SQLite::Statement& statement, int index, const auto& value) {
  statement.bind(index, value);
}

template <class... Values>
SQLite::Statement bound(SQLite::Database& database, const char* sql, const Values&... values) {
  SQLite::Statement statement(database, sql);
  if constexpr (sizeof...(values) > 0) {
    int index = 0;
    (bind_value(statement, ++index, values), ...);
  }
  return statement;
}

// Of a query with one.
template <class Value>
std::vector<Value> column_of(SQLite::Statement query) {
  std::vector<Value> values;
  while (query.executeStep()) {
    if constexpr (std::is_integral_v<Value>) {
      values.push_back(query.getColumn(0).getInt64());
    } else {
      values.push_back(query.getColumn(0).getString());
    }
  }
  return values;
}

void execute(SQLite::Database& database, const char* sql, const auto&... values) {
  bound(database, sql, values...).exec();
}

}  // namespace spar
