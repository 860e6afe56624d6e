#pragma once

namespace spar {

// The base of classes that are used through a pointer: destroyed whole, never sliced.
class Interface {
 public:
  virtual ~Interface() = default;
  Interface(Interface&&) = delete;
  Interface& operator=(const Interface&) = delete;
  Interface& operator=(Interface&&) = delete;

 protected:
  Interface() = default;
  Interface(const Interface&) = default;
};

}  // namespace spar
