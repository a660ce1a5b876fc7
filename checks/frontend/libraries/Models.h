// Calls that are understood without a body. The first three are each a `LibraryModel`.
#pragma once

#include "frontend/lowering/Lowering.h"
#include "frontend/matchers/LibraryCalls.h"

namespace cllint::frontend {

std::optional<Operand> lowerBinding(Lowering &L, const CallSite &Site);
std::optional<Operand> lowerCLibrary(Lowering &L, const CallSite &Site);
std::optional<Operand> lowerStandardLibrary(Lowering &L, const CallSite &Site);

/// std::string, file streams and string streams.
std::optional<Operand> lowerStrings(Lowering &L, const CallSite &Site, StandardCall Does);
std::optional<Operand> lowerVector(Lowering &L, const CallSite &Site, StandardCall Does);
std::optional<Operand> lowerMap(Lowering &L, const CallSite &Site, StandardCall Does);
std::optional<Operand> lowerMapIterator(Lowering &L, const CallSite &Site, StandardCall Does);
std::optional<Operand> lowerSharedPointer(Lowering &L, const CallSite &Site, StandardCall Does);

/// Whatever the library's own layout, a modelled vector holds a pointer and then a count.
Operand vectorData(Lowering &L, Operand Vector);
Operand vectorSize(Lowering &L, Operand Vector);

} // namespace cllint::frontend
