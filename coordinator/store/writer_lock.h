#pragma once

#include <string>

namespace spar {

// Keeps a second writer out of a store, and creates the file if there is none. The kernel releases
// it when the process ends, however it ends.
//
// Closing any descriptor of a file drops the process's classic locks on it, which SQLite uses, so
// this must outlive the connection.
class WriterLock {
 public:
  // Throws InputError if the file cannot be opened, or another writer has it.
  explicit WriterLock(const std::string& path);
  ~WriterLock();
  WriterLock(const WriterLock&) = delete;
  WriterLock(WriterLock&&) = delete;
  WriterLock& operator=(const WriterLock&) = delete;
  WriterLock& operator=(WriterLock&&) = delete;

  // Whether some process writes to the store. Ask before opening it, for the reason above.
  static bool is_held(const std::string& path);

 private:
  int descriptor_;
};

}  // namespace spar
