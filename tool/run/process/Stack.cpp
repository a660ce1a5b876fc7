#include "process/Stack.h"
#include "driver/Bytes.h"

#include <dlfcn.h>
#include <string_view>
#include <unwind.h>

namespace run::process {

static bool isInLayer(uintptr_t Address) {
  static const Span Own = [] {
    dl_find_object Found{};
    _dl_find_object(reinterpret_cast<void *>(&isInLayer), &Found);
    return Span{addressOf(Found.dlfo_map_start), addressOf(Found.dlfo_map_end)};
  }();
  return Own.contains(Address);
}

Stack Stack::here() {
  Stack Found;
  _Unwind_Backtrace(
      [](_Unwind_Context *Frame, void *Data) {
        Stack &Into = *static_cast<Stack *>(Data);
        int IsInterrupted = 0;
        const uintptr_t Address = _Unwind_GetIPInfo(Frame, &IsInterrupted);
        // The one frame that leads from the layer's handler to a signal is the kernel's.
        if (IsInterrupted && Into.Depth == 1)
          Into.Depth = 0;
        if (Address && !isInLayer(Address))
          Into.Frames[Into.Depth++] = IsInterrupted ? Address : Address - 1;
        return Into.Depth < Into.Frames.size() ? _URC_NO_REASON : _URC_END_OF_STACK;
      },
      &Found);
  return Found;
}

uint64_t Stack::hash() const {
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char *>(Frames.data()), frames().size_bytes()});
}

} // namespace run::process
