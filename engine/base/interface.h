#pragma once

namespace spar {

// The base of polymorphic classes: it has a virtual destructor, and prevents slicing.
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
