// The two functions through which the ICD loader finds and starts a layer.
#include "Layer.h"

#include <CL/cl_layer.h>
#include <algorithm>
#include <cstring>

using namespace strict;

Dispatch strict::Driver;

static cl_int answer(const void *Value, size_t Size, size_t Room, void *Out, size_t *SizeOut) {
  if (Out && Room < Size)
    return CL_INVALID_VALUE;
  if (Out)
    std::memcpy(Out, Value, Size);
  if (SizeOut)
    *SizeOut = Size;
  return CL_SUCCESS;
}

[[gnu::visibility("default")]] cl_int clGetLayerInfo(cl_layer_info Name, size_t Room, void *Out,
                                                     size_t *SizeOut) {
  static constexpr cl_layer_api_version Version = CL_LAYER_API_VERSION_100;
  static constexpr char Title[] = "cl-lint strict layer";
  switch (Name) {
  case CL_LAYER_API_VERSION:
    return answer(&Version, sizeof(Version), Room, Out, SizeOut);
  case CL_LAYER_NAME:
    return answer(Title, sizeof(Title), Room, Out, SizeOut);
  default:
    return CL_INVALID_VALUE;
  }
}

[[gnu::visibility("default")]] cl_int clInitLayer(cl_uint EntriesBelow, const Dispatch *Below,
                                                  cl_uint *EntriesOut, const Dispatch **TableOut) {
  if (!Below || !EntriesOut || !TableOut)
    return CL_INVALID_VALUE;

  // The loader may have been built against older or newer headers than the layer.
  const size_t Entries = std::min<size_t>(EntriesBelow, sizeof(Dispatch) / sizeof(void *));
  std::memcpy(&Driver, Below, Entries * sizeof(void *));

  static Dispatch Table;
  Table = Driver;
  for (auto Hook : {hookBuilds, hookCommands, hookLaunches, hookMaps, hookObjects, hookSharing,
                    hookStorage, hookSvm, hookTransfers, hookWaits})
    Hook(Table);
  *EntriesOut = Entries;
  *TableOut = &Table;
  return CL_SUCCESS;
}
