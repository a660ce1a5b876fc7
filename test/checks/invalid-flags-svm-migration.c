// RUN: %expect invalid-flags %s

#include "Inputs/common.h"

// Faults.

void *hostFlag(void) {
  return clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, Size, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clSVMAlloc does not take CL_MEM_ALLOC_HOST_PTR, and returns NULL{{.*}}[opencl-invalid-flags]
}

void *hostAccess(void) {
  return clSVMAlloc(Context, CL_MEM_HOST_NO_ACCESS, Size, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clSVMAlloc does not take CL_MEM_HOST_NO_ACCESS, and returns NULL{{.*}}[opencl-invalid-flags]
}

void wrongFamily(cl_mem B) {
  clEnqueueMigrateMemObjects(Queue, 1, &B, CL_MEM_READ_WRITE, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_MEM_READ_WRITE is a cl_mem_flags constant, but clEnqueueMigrateMemObjects takes cl_mem_migration_flags and reads these bits as CL_MIGRATE_MEM_OBJECT_HOST{{.*}}[opencl-invalid-flags]
}

void logicalOr(cl_mem B) {
  clEnqueueMigrateMemObjects(Queue, 1, &B,
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: flags are joined with a logical operator, which gives 1{{.*}}[opencl-invalid-flags]
                             CL_MIGRATE_MEM_OBJECT_HOST || CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED,
                             0, NULL, NULL);
}

// Legal look-alikes.

static void *allocate(cl_mem_flags Flags) {
  return clSVMAlloc(Context, Flags & ~(cl_mem_flags)CL_MEM_ALLOC_HOST_PTR, Size, 0);
}
void *masked(void) { return allocate(CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR); }

void migrations(cl_mem B, int Back) {
  clEnqueueMigrateMemObjects(Queue, 1, &B, Back ? CL_MIGRATE_MEM_OBJECT_HOST : 0, 0, NULL, NULL);
  clEnqueueMigrateMemObjects(Queue, 1, &B,
                             CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED,
                             0, NULL, NULL);
}
