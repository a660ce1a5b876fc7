// RUN: %expect use-after-release %s

#include "Inputs/common.h"

// Faults.

static void CL_CALLBACK freeStorage(cl_mem Dying, void *Unused) {
  void *Storage;
  clGetMemObjectInfo(Dying, CL_MEM_HOST_PTR, sizeof(Storage), &Storage, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Dying' has been destroyed when this callback runs; pass what it needs as its user data{{.*}}[opencl-use-after-release]
  free(Storage);
}
void asksInCallback(cl_mem Data) { clSetMemObjectDestructorCallback(Data, freeStorage, NULL); }

static void CL_CALLBACK releaseContext(cl_context Dying, void *Unused) {
  clReleaseContext(Dying);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Dying' has been destroyed when this callback runs{{.*}}[opencl-use-after-release]
}
void releasesInCallback(cl_context C) { clSetContextDestructorCallback(C, releaseContext, NULL); }

// Legal look-alikes.

void forget(cl_mem Key);
static void CL_CALLBACK unregister(cl_mem Dying, void *Storage) {
  printf("%p is gone\n", (void *)Dying);
  forget(Dying);
  free(Storage);
}
void usesHandleAsKey(cl_mem Data, void *Storage) {
  clSetMemObjectDestructorCallback(Data, unregister, Storage);
}

static void CL_CALLBACK releaseOther(cl_mem Dying, void *Other) { clReleaseMemObject(Other); }
void releasesAnother(cl_mem Data, cl_mem Other) {
  clSetMemObjectDestructorCallback(Data, releaseOther, Other);
}

static void CL_CALLBACK releaseEvent(cl_event Done, cl_int Status, void *Unused) {
  clReleaseEvent(Done);
}
void eventStillLives(cl_event Done) { clSetEventCallback(Done, CL_COMPLETE, releaseEvent, NULL); }
