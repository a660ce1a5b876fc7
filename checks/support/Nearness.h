// How near two files are in the tree of folders.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <algorithm>

namespace cllint {

/// The number of folders that two paths start with in common.
inline size_t sharedFolders(llvm::StringRef A, llvm::StringRef B) {
  return std::count(A.begin(), std::ranges::mismatch(A, B).in1, '/');
}

/// The items that share the most folders with a file. They must be sorted by their paths.
template <typename Item>
llvm::ArrayRef<Item> nearestTo(llvm::StringRef File, llvm::ArrayRef<Item> Sorted, auto PathOf) {
  for (size_t Slash = File.rfind('/'); Slash != llvm::StringRef::npos;
       Slash = File.rfind('/', Slash)) {
    const auto Start = [&](const Item &Each) {
      return llvm::StringRef(PathOf(Each)).take_front(Slash + 1);
    };
    if (const auto Below = std::ranges::equal_range(Sorted, File.take_front(Slash + 1), {}, Start))
      return {Below.begin(), Below.end()};
  }
  return Sorted;
}

} // namespace cllint
