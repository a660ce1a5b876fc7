// The indexes into the tables of one root's analysis. Each reads as a number, and is false for
// "none"; but no number, and no id of another kind, converts to it.
#pragma once

#include <cstdint>

namespace cllint {

/// A symbol: an unknown number, a block of storage, an object or a mapping.
enum Sym : uint32_t { NoSym };
/// A point in the code, together with the calls that led there.
enum SiteId : uint32_t { NoSite };
/// One run of a call that may fail. A later call has a greater id.
enum CallId : uint32_t { NoCall };
/// A place in the store.
enum CellId : uint32_t { NoCell };

} // namespace cllint
