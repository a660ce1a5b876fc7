// The two functions through which the ICD loader finds and starts a layer.
#include "checker/Hooks.h"
#include "process/Threads.h"
#include "silent/Hooks.h"

#include <CL/cl_layer.h>
#include <algorithm>
#include <cstring>

using namespace run;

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
  // A layer that is listed twice would be its own driver.
  static Dispatch Table;
  if (!Below || !EntriesOut || !TableOut || (Table.clFinish && Below->clFinish == Table.clFinish))
    return CL_INVALID_VALUE;

  // The loader may have been built against older or newer headers than the layer.
  const size_t Entries = std::min<size_t>(EntriesBelow, sizeof(Dispatch) / sizeof(void *));
  std::memcpy(&Driver, Below, Entries * sizeof(void *));

  Table = Driver;
  if (process::isChecked())
    checker::hook(Table);
  else
    silent::hook(Table);
  *EntriesOut = Entries;
  *TableOut = &Table;
  return CL_SUCCESS;
}
