// RUN: %expect map-access-mode %s

#include "Inputs/common.h"

// Faults.

void stores(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  P[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is written while it is mapped only for reading{{.*}}[opencl-map-access-mode]
  // CHECK: note: mapped with CL_MAP_READ here; add CL_MAP_WRITE
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

void clearsImage(cl_mem Image) {
  size_t Pitch;
  int *P = clEnqueueMapImage(Queue, Image, CL_TRUE, CL_MAP_READ, Origin, Region, &Pitch, NULL, 0,
                             NULL, NULL, NULL);
  memset(P, 0, Pitch);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is written while{{.*}}[opencl-map-access-mode]
  clEnqueueUnmapMemObject(Queue, Image, P, 0, NULL, NULL);
}

void downloadsInto(cl_mem Pinned, cl_mem From) {
  int *P = clEnqueueMapBuffer(Queue, Pinned, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueReadBuffer(Queue, From, CL_TRUE, 0, Size, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is written while{{.*}}[opencl-map-access-mode]
}

static void scale(int *Values, int N) {
  for (int I = 0; I < N; ++I) {
    Values[I] *= 2;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Values' is written while{{.*}}[opencl-map-access-mode]
  }
}

static int *mapAs(cl_mem B, cl_map_flags Flags) {
  return clEnqueueMapBuffer(Queue, B, CL_TRUE, Flags, 0, Size, 0, NULL, NULL, NULL);
}

void storesInCallee(cl_mem B) {
  scale(mapAs(B, CL_MAP_READ), Count);
}

void storesToOwnStorage(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  Host[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Host' is written while{{.*}}[opencl-map-access-mode]
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

int readsDiscarded(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0, Size, 0, NULL,
                              NULL, NULL);
  return P[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is read, but its map discarded the buffer's contents{{.*}}[opencl-map-access-mode]
  // CHECK: note: mapped with CL_MAP_WRITE_INVALIDATE_REGION here
}

void accumulatesIntoDiscarded(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0, Size, 0, NULL,
                              NULL, NULL);
  for (int I = 0; I < Count; ++I) {
    P[I] += I;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is read, but{{.*}}[opencl-map-access-mode]
  }
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

// Legal look-alikes.

int readsWriteMap(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  return P[0];
}

void updates(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, Size, 0, NULL, NULL,
                              NULL);
  ++*P;
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

int readsOwnStores(cl_mem B, int N) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0, Size, 0, NULL,
                              NULL, NULL);
  for (int I = 0; I < N; ++I)
    P[I] = I;
  return P[0];
}

void choosesFlags(cl_mem B, int Store) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, Store ? CL_MAP_WRITE : CL_MAP_READ, 0, Size, 0,
                              NULL, NULL, NULL);
  if (Store)
    *P = 1;
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

void unknownFlags(cl_mem B, cl_map_flags Flags) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, Flags, 0, Size, 0, NULL, NULL, NULL);
  *P = 1;
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

void produce(int *);

int filledByUnseenCode(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0, Size, 0, NULL,
                              NULL, NULL);
  produce(P);
  return *P;
}

int tidiesOwnCopyToCompare(int *Own, const int *Wanted) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Own, NULL);
  clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  *Own = *Own != 0;
  return memcmp(Own, Wanted, Size);
}

void receivesIntoPinnedMemory(cl_mem Results) {
  cl_mem Pinned = clCreateBuffer(Context, CL_MEM_ALLOC_HOST_PTR, Size, NULL, NULL);
  int *P = clEnqueueMapBuffer(Queue, Pinned, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueReadBuffer(Queue, Results, CL_TRUE, 0, Size, P, 0, NULL, NULL);
  P[0] = 0;
}
