// RUN: %expect map-bounds %s

#include "Inputs/common.h"

// Faults.

void addsOffsetAgain(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 128, 64, 0, NULL, NULL, NULL);
  P[32] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is written at the map's own offset, but already
  // points there{{.*}}[opencl-map-bounds] CHECK: note: mapped here
}

void addsUnknownOffset(cl_mem B, size_t Offset, const void *In, size_t Bytes) {
  char *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, Offset, Bytes, 0, NULL, NULL, NULL);
  memcpy(P + Offset, In, Bytes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is written at the map's own
  // offset{{.*}}[opencl-map-bounds]
}

int onePastTheEnd(cl_mem B, size_t N) {
  int *P =
      clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, N * sizeof(int), 0, NULL, NULL, NULL);
  return P[N];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is read outside{{.*}}[opencl-map-bounds]
}

int beforeTheStart(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, Size, Size, 0, NULL, NULL, NULL);
  return P[-1];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is read outside the 256 bytes that were
  // mapped{{.*}}[opencl-map-bounds]
}

static void clear(int *Data) {
  memset(Data, 0, Size);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is written outside the 64
  // bytes{{.*}}[opencl-map-bounds]
}

void mapsElementCount(cl_mem B) {
  clear(clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Count, 0, NULL, NULL, NULL));
}

void loopsOverElementCount(size_t N) {
  cl_mem B = clCreateBuffer(Context, 0, N * sizeof(int), NULL, NULL);
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, N, 0, NULL, NULL, NULL);
  for (size_t I = 0; I < N; ++I)
    P[I] = 0;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is written as elements of 4
  // bytes{{.*}}[opencl-map-bounds]
}

void oneTooMany(cl_mem B, size_t N) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, N * 4, 0, NULL, NULL, NULL);
  for (size_t I = 0; I <= N; ++I)
    P[I] = 0;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the last iteration takes 'P' outside the bytes{{.*}}[opencl-map-bounds]
}

int longLoop(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, 400, 0, NULL, NULL, NULL), Sum = 0;
  for (int I = 0; I < 100; ++I)
    Sum += P[I + 1];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the last iteration takes 'P' outside the 400 bytes{{.*}}[opencl-map-bounds]
  return Sum;
}

// Legal look-alikes.

void wholeRange(cl_mem B, size_t N) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, Size, N * sizeof(int), 0, NULL, NULL,
                              NULL);
  P[N - 1] = 0;
  for (int *At = P, *End = &P[N]; At != End; ++At)
    *At = 0;
  for (size_t I = N; I-- > 0;)
    P[I] = 1;
}

void offsetIsInsideRange(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 16, Size, 0, NULL, NULL, NULL);
  P[4] = 1;
}

void absoluteIndices(cl_mem B, size_t First, size_t Last) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, First * sizeof(int),
                              (Last - First) * sizeof(int), 0, NULL, NULL, NULL);
  int *Base = P - First;
  for (size_t I = First; I < Last; ++I)
    Base[I] = P[I - First] + 1;
}

void skipsFirstRow(cl_mem B, size_t Width, size_t Rows) {
  char *P =
      clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, Width, Rows * Width, 0, NULL, NULL, NULL);
  for (size_t Y = 0; Y < Rows; ++Y)
    P[Y * Width] = 0;
}

void guardedNeighbours(cl_mem B, int N) {
  int *P =
      clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, N * sizeof(int), 0, NULL, NULL, NULL);
  for (int I = 0; I < N; ++I)
    P[I] = (I > 0 ? P[I - 1] : 0) + (I + 1 < N ? P[I + 1] : 0);
}

void firstQuarter(void) {
  cl_mem B = clCreateBuffer(Context, 0, Size, NULL, NULL);
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size / 4, 0, NULL, NULL, NULL);
  for (int I = 0; I < Count / 4; ++I)
    P[I] = 0;
}

struct Record {
  int Length;
  int Values[Count];
};

int headerOnly(cl_mem B) {
  struct Record *R =
      clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, sizeof(int), 0, NULL, NULL, NULL);
  return R->Length;
}

void paddedRows(cl_mem Image) {
  size_t Pitch;
  char *P = clEnqueueMapImage(Queue, Image, CL_TRUE, CL_MAP_WRITE, Origin, Region, &Pitch, NULL, 0,
                              NULL, NULL, NULL);
  memset(P + 7 * Pitch, 0, 8 * sizeof(int));
}

void boundedString(cl_mem B, char *Out) {
  char *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, 16, 0, NULL, NULL, NULL);
  strncpy(Out, P, 256);
}

void checksTheIndex(cl_mem B, size_t Offset, size_t Bytes) {
  char *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, Offset, Bytes, 0, NULL, NULL, NULL);
  if (Offset < Bytes)
    P[Offset] = 0;
}

void aQuarterOfTheBytes(size_t N) {
  cl_mem B = clCreateBuffer(Context, 0, N * sizeof(int), NULL, NULL);
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, N, 0, NULL, NULL, NULL);
  for (size_t I = 0; I < N / sizeof(int); ++I)
    P[I] = 0;
}

void lastIterationIsSpecial(cl_mem B, size_t N) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, N * 4, 0, NULL, NULL, NULL);
  for (size_t I = 0; I <= N; ++I)
    if (I < N)
      P[I] = 0;
  for (size_t I = 0; I < 2 * N; ++I)
    if (P[I] == 0)
      break;
  for (size_t I = 1; I <= N; ++I)
    P[I - 1] = 0;
}
