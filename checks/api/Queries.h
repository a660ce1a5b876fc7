// The info queries: what each returns, and the answers that the model has to know of.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace cllint::api {

enum class Answer : uint8_t {
  Other,
  Context,
  /// A kernel's program, or an event's queue.
  Source,
  Parent,
  ReferenceCount,
  ExecutionStatus,
  BuildStatus,
  Flags,
  /// The bytes of a memory object.
  Size,
  /// Its cl_mem_object_type.
  Type,
  ParameterCount,
};

struct Query {
  llvm::StringRef Function, Name;
  int64_t Value;
  /// The type of the result, or of each of its elements.
  llvm::StringRef Type;
  int64_t Size;
  /// The least number of elements; 0 for a list or a string of any length.
  int64_t Count;

  Answer answer() const;
  /// The table is for pointers of 8 bytes.
  Query withWordSize(int64_t Bytes) const;
  /// "cl_uint", "size_t[3]" or "char[]".
  std::string result() const;
};

/// Null for most queries of extensions.
const Query *findQuery(int64_t Value);

} // namespace cllint::api
