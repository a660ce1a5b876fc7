#include "process/Next.h"

#include <dlfcn.h>

namespace run::process {

void *nextFunction(size_t Index) {
  static void *Found[std::size(Replaced)];
  static bool HasLooked = false;
  if (!HasLooked) {
    HasLooked = true;
    for (size_t Each = 0; Each < std::size(Replaced); ++Each)
      Found[Each] = dlsym(RTLD_NEXT, Replaced[Each]);
  }
  return Found[Index];
}

} // namespace run::process
