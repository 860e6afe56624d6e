#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include <boost/core/noncopyable.hpp>

namespace spar {

// Keeps a second writer out of a store, and creates the file, for this user alone, if there is
// none. The kernel releases it when the process ends, however it ends.
//
// Closing any descriptor of a file drops the process's POSIX locks on it, which SQLite uses, so
// this must outlive the connection.
class WriterLock : boost::noncopyable {
 public:
  // Throws InputError if the file cannot be opened, or another writer has it.
  explicit WriterLock(const std::string& path);
  ~WriterLock();

  // Whether some process writes to the store. Ask before opening it, for the reason above.
  static bool is_held(const std::string& path);

  // The name that the locked file has now, if it still has one.
  [[nodiscard]] std::optional<std::filesystem::path> current_name() const;

  // Does `work` while no connection has the store open. False if one stays open for some seconds.
  bool without_readers(const std::function<void()>& work) const;  // NOLINT(*-nodiscard)

 private:
  int descriptor_;
};

}  // namespace spar
