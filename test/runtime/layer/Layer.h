// The driver below the layer, and the hooks that each part of the layer puts in front of it.
#ifndef CL_LINT_STRICT_LAYER_H
#define CL_LINT_STRICT_LAYER_H

#include <CL/cl_icd.h>

namespace strict {

using Dispatch = cl_icd_dispatch;

/// The entry points below the layer. Calls through it are neither held back nor counted.
extern Dispatch Driver;

void hookBuilds(Dispatch &Table);
void hookCommands(Dispatch &Table);
void hookLaunches(Dispatch &Table);
void hookMaps(Dispatch &Table);
void hookObjects(Dispatch &Table);
void hookSharing(Dispatch &Table);
void hookStorage(Dispatch &Table);
void hookSvm(Dispatch &Table);
void hookTransfers(Dispatch &Table);
void hookWaits(Dispatch &Table);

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

} // namespace strict

#endif
