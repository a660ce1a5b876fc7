// Text that does not depend on where a project lies.
#pragma once

#include "llvm/ADT/StringExtras.h"
#include <optional>
#include <string>

namespace cllint {

/// Stands for the project's root. No source holds it, as it is neither text nor UTF-8.
inline constexpr llvm::StringRef RootMark = "\x01\xff\x02root\x03";

/// The text with the mark for each mention of the folder; nothing if there is none.
inline std::optional<std::string> markRoot(llvm::StringRef Text, llvm::StringRef Root) {
  std::string Marked;
  size_t Done = 0;
  for (size_t At = 0; Root.size() > 1 && (At = Text.find(Root, At)) != llvm::StringRef::npos;) {
    const size_t Start = std::exchange(At, At + Root.size());
    // The name of a neighbour may begin with the root's.
    if (At < Text.size() && !llvm::StringRef("/\"' \n").contains(Text[At]))
      continue;
    (Marked += Text.slice(std::exchange(Done, At), Start)) += RootMark;
  }
  return Done ? std::optional(std::move(Marked += Text.substr(Done))) : std::nullopt;
}

inline void restoreRoot(std::string &Text, llvm::StringRef Root) {
  for (size_t At = 0; (At = Text.find(RootMark, At)) != std::string::npos; At += Root.size())
    Text.replace(At, RootMark.size(), Root);
}

} // namespace cllint
