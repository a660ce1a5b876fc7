#include "driver/Driver.h"

#include <cstring>

namespace run {

Dispatch Driver;

cl_int answer(const void *Value, size_t Size, size_t Room, void *Out, size_t *SizeOut) {
  if (Out && Room < Size)
    return CL_INVALID_VALUE;
  if (Out)
    std::memcpy(Out, Value, Size);
  if (SizeOut)
    *SizeOut = Size;
  return CL_SUCCESS;
}

bool isInOrder(cl_command_queue Queue) {
  return !(
      ask<cl_command_queue_properties>(Driver.clGetCommandQueueInfo, Queue, CL_QUEUE_PROPERTIES) &
      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
}

Region mappedShape(cl_mem Image, const size_t *Box, const size_t *RowPitch,
                   const size_t *SlicePitch) {
  const size_t RowBytes = Box[0] * ask<size_t>(Driver.clGetImageInfo, Image, CL_IMAGE_ELEMENT_SIZE);
  switch (askMemory<cl_mem_object_type>(Image, CL_MEM_TYPE)) {
  case CL_MEM_OBJECT_IMAGE1D_ARRAY:
    return {RowBytes, Box[1], *SlicePitch};
  case CL_MEM_OBJECT_IMAGE2D:
    return {RowBytes, Box[1], *RowPitch};
  case CL_MEM_OBJECT_IMAGE2D_ARRAY:
  case CL_MEM_OBJECT_IMAGE3D:
    return {RowBytes, Box[1], *RowPitch, Box[2], *SlicePitch};
  default:
    return {RowBytes};
  }
}

} // namespace run
