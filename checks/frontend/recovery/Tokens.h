// The tokens that the parser was given from the user's files, after macros were expanded. They
// show what it made no tree of, and what stands around a name that it does not know.
#pragma once

#include "clang/Basic/SourceLocation.h"
#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/DenseMap.h"
#include <optional>
#include <vector>

namespace clang {
class IdentifierInfo;
class Preprocessor;
} // namespace clang

namespace cllint::frontend {

class TokenLog {
public:
  struct Entry {
    clang::SourceLocation Where;
    clang::tok::TokenKind Kind = clang::tok::eof;
    /// Of an identifier.
    clang::IdentifierInfo *Name = nullptr;

    bool is(auto... Kinds) const { return ((Kind == Kinds) || ...); }
    llvm::StringRef text() const;
  };

  /// The log must outlive the parse.
  void watch(clang::Preprocessor &Source);
  /// Has the preprocessor read on, until so many tokens from this one on are in the log.
  void readAhead(size_t From, size_t Count);

  /// An end of file, for an index that is out of range.
  Entry operator[](size_t Index) const { return Index < All.size() ? All[Index] : Entry(); }
  size_t size() const { return All.size(); }
  std::optional<size_t> indexOf(clang::SourceLocation At) const;
  /// The parenthesis that closes this one, or else the end of the log.
  size_t closing(size_t Opening) const;

private:
  clang::Preprocessor *PP = nullptr;
  std::vector<Entry> All;
  bool IsInUsersFile = false, HasEnded = false;
  /// Made on demand, since code that parses needs none.
  mutable llvm::DenseMap<clang::SourceLocation, size_t> Indexes;
  mutable size_t Indexed = 0;
};

} // namespace cllint::frontend
