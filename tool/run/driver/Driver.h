// The driver below the layer.
#pragma once

#include "driver/Bytes.h"

#include <CL/cl_icd.h>
#include <functional>

namespace run {

using Dispatch = cl_icd_dispatch;

/// The entry points below the layer. Neither mode sees a call that goes through it.
extern Dispatch Driver;

/// The answer to a fixed-size clGet*Info query, or zero if the query fails.
template <typename Result, typename Query, typename Handle>
Result ask(Query GetInfo, Handle Object, cl_uint Name) {
  Result Answer[1] = {};
  GetInfo(Object, Name, sizeof(Answer), static_cast<void *>(Answer), nullptr);
  return Answer[0];
}

template <typename Result> Result askMemory(cl_mem Object, cl_mem_info Name) {
  return ask<Result>(Driver.clGetMemObjectInfo, Object, Name);
}

/// Answers a clGet*Info query with the Size bytes at Value.
cl_int answer(const void *Value, size_t Size, size_t Room, void *Out, size_t *SizeOut);

bool isInOrder(cl_command_queue Queue);

/// What clEnqueueMapImage has mapped. Reads only the pitches that the image's type has: a driver
/// need not store the others.
Region mappedShape(cl_mem Image, const size_t *Box, const size_t *RowPitch,
                   const size_t *SlicePitch);

/// Enqueues work of the layer's own, which then runs on the host in the queue's order.
cl_int enqueueStep(cl_command_queue Queue, cl_uint WaitCount, const cl_event *WaitList,
                   cl_event *Event, std::function<void()> Work);

} // namespace run
