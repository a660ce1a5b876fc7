// Works out which mapping an unmap of a buffer or an image ends, or was meant to.
#pragma once

#include "opencl/Mappings.h"

namespace cllint::opencl {

class UnmapResolver : Domain {
public:
  explicit UnmapResolver(Model &OpenCL);

  Unmap resolve(const Call &C) const;

private:
  void resolveMapped(Unmap &U, Value Pointer) const;
  void resolveOwnStorage(Unmap &U, Value Pointer) const;
  void resolveForeign(Unmap &U, Value Pointer) const;

  const MappingTable &Mappings;
};

} // namespace cllint::opencl
