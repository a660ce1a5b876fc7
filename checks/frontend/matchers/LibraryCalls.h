// Says what a call into the C or the C++ library does. The models in frontend/libraries act on it.
#pragma once

#include "clang/AST/Expr.h"

namespace cllint::frontend {

enum class CCall : uint8_t {
  Other,
  Allocate,
  AllocateAligned,
  AllocateZeros,
  AllocateInto,
  Reallocate,
  Free,
  CopyBytes,
  FillBytes,
  ZeroBytes,
  StartArguments,
  CopyArguments,
  EndArguments,
  /// Gives its first argument back, as `__builtin_expect` does.
  Hint,
  CopyString,
  AppendString,
  DuplicateString,
  MeasureString,
  Search,
  Print,
  PrintToString,
  OpenFile,
  ReadFile,
};

/// For a call whose callee is `inCLibrary`. It has the arguments that its meaning needs.
CCall classifyCCall(const clang::Expr &Call, clang::ASTContext &Context);

enum class StandardCall : uint8_t {
  Other,
  // Free functions and operators.
  Cast,
  Equal,
  NotEqual,
  Concatenate,
  ToString,
  PrintText,
  SharedMake,
  // Methods.
  VectorConstruct,
  VectorDestroy,
  VectorSet,
  VectorElement,
  VectorFront,
  VectorBack,
  VectorSize,
  VectorEmpty,
  VectorBegin,
  VectorEnd,
  VectorAppend,
  VectorClear,
  VectorPop,
  VectorReserve,
  VectorFill,
  VectorResize,
  MapConstruct,
  MapDestroy,
  MapClear,
  MapElement,
  MapAt,
  MapFind,
  MapCount,
  MapEnd,
  MapEmplace,
  IteratorGet,
  StringSet,
  StringAppend,
  StringDestroy,
  StringLength,
  StringEmpty,
  StringCharacters,
  FileOpen,
  FileBuffer,
  StreamStart,
  StreamText,
  StreamPrint,
  StreamRead,
  StreamSeek,
  StreamState,
  StreamIterator,
  SharedGet,
  SharedTest,
  SharedSet,
  FunctionMake,
  FunctionCall,
};

/// For a callee that is `inStandardLibrary`.
StandardCall classifyStandardCall(const clang::FunctionDecl &Callee);

} // namespace cllint::frontend
