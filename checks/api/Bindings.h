// The C++ bindings as rows of the API table. cl.hpp, cl2.hpp and opencl.hpp differ in their
// overloads but agree on the names of classes, methods and parameters, so rows go by name.
#pragma once

#include "api/Api.h"
#include <optional>

namespace cllint::api {

struct Binding {
  /// "CommandQueue::finish"; a constructor is "Buffer::Buffer", a free function "::finish".
  llvm::StringRef Name;
  /// The C function that it calls.
  llvm::StringRef Calls;
  /// The role of each parameter whose name alone does not tell it.
  std::vector<std::pair<llvm::StringRef, Role>> Parameters = {};

  std::optional<Role> roleOf(llvm::StringRef Parameter) const;
};

/// `Class` is empty for a free function; those that mirror a queue's method use its row.
const Binding *findBinding(llvm::StringRef Class, llvm::StringRef Method);

} // namespace cllint::api
