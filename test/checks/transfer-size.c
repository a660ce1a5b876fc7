// RUN: %expect transfer-size %s

#include "Inputs/common.h"

extern int Host[Count];

// Faults.

void bufferOfElements(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Count, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueReadBuffer reaches to byte 256 of 'B', which has 64 bytes{{.*}}[opencl-transfer-size]
}

void symbolicSizes(size_t N, float *Data) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, N * sizeof(float), NULL, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, N * sizeof(double), Data, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueWriteBuffer reaches past the end of 'B', which has fewer bytes{{.*}}[opencl-transfer-size]
}

void offsetPastEnd(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 4, Size, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueReadBuffer reaches to byte 260 of 'B', which has 256 bytes{{.*}}[opencl-transfer-size]
}

void smallArray(cl_mem B) {
  char Bytes[Count];
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Bytes, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueReadBuffer writes 256 bytes, but 'Bytes' has 64 bytes{{.*}}[opencl-transfer-size]
}

void smallBlock(cl_mem B, size_t N) {
  int *Data = malloc(N);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, N * sizeof(int), Data, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueReadBuffer writes more bytes than 'Data' has{{.*}}[opencl-transfer-size]
}

void sizeOfPointer(cl_mem B, float *Data) {
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, sizeof(Data), Data, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the size is made of sizeof 'Data', which does not measure its data{{.*}}[opencl-transfer-size]
}

void countsElements(size_t N) {
  float *Data = calloc(N, sizeof(float));
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, N * sizeof(float), NULL, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, N, Data, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the size counts the elements of 'Data', but clEnqueueWriteBuffer takes bytes{{.*}}[opencl-transfer-size]
}

void copiesTooMuch(void) {
  int Few[4] = {0};
  clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Few, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clCreateBuffer takes 256 bytes, but 'Few' has 16 bytes{{.*}}[opencl-transfer-size]
}

void smallTarget(cl_mem From) {
  cl_mem To = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size / 2, NULL, NULL);
  clEnqueueCopyBuffer(Queue, From, To, 0, 0, Size, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueCopyBuffer reaches to byte 256 of 'To', which has 128 bytes{{.*}}[opencl-transfer-size]
}

void mapsTooMuch(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size / 2, NULL, NULL);
  clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueMapBuffer reaches to byte 256 of 'B', which has 128 bytes{{.*}}[opencl-transfer-size]
}

void subBufferPastEnd(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  cl_buffer_region Part = {128, Size};
  clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &Part, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clCreateSubBuffer reaches to byte 384 of 'B', which has 256 bytes{{.*}}[opencl-transfer-size]
}

void emptyBuffer(void) {
  clCreateBuffer(Context, CL_MEM_READ_WRITE, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clCreateBuffer is given a size of 0, which is an error{{.*}}[opencl-transfer-size]
}

void oneBytePerPixel(void) {
  char Pixels[8 * 8] = {0};
  clCreateImage(Context, CL_MEM_COPY_HOST_PTR, &Format, &Shape, Pixels, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clCreateImage takes 256 bytes, but 'Pixels' has 64 bytes{{.*}}[opencl-transfer-size]
}

static void download(cl_mem B, void *To, size_t N) {
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, N * sizeof(int), To, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueReadBuffer writes 256 bytes, but 'To' has 128 bytes{{.*}}[opencl-transfer-size]
}

void smallInCaller(cl_mem B) {
  short Halves[Count];
  download(B, Halves, Count);
}

static void sendAny(cl_mem B, size_t Bytes, const void *From) {
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Bytes, From, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the size counts the elements{{.*}}[opencl-transfer-size]
}
void countThroughHelper(size_t N) {
  int *Data = calloc(N, sizeof(int));
  sendAny(clCreateBuffer(Context, 0, N * sizeof(int), NULL, NULL), N, Data);
}

// Legal look-alikes.

void partial(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size / 2, Host, 0, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, Size - 4, 4, &Host[Count - 1], 0, NULL, NULL);
}

void emptyTransfer(cl_mem B) { clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, 0, Host, 0, NULL, NULL); }

void inChunks(size_t N, char *Data) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, N, NULL, NULL);
  for (size_t At = 0; At < N; At += 4096) {
    size_t Step = N - At < 4096 ? N - At : 4096;
    clEnqueueWriteBuffer(Queue, B, CL_TRUE, At, Step, Data + At, 0, NULL, NULL);
  }
}

void padded(size_t N) {
  float *Data = calloc(N, sizeof *Data);
  cl_mem B =
      clCreateBuffer(Context, CL_MEM_READ_WRITE, (N + 63) / 64 * 64 * sizeof(float), NULL, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, N * sizeof *Data, Data, 0, NULL, NULL);
}

void arrayAndScalar(cl_mem B) {
  int Grid[8][8];
  cl_ulong Total;
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, sizeof Grid, Grid[0], 0, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, sizeof Grid, &Grid[0][0], 0, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, sizeof Total, &Total, 0, NULL, NULL);
}

void pointerSizedData(cl_mem B, void *Address) {
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, sizeof Address, &Address, 0, NULL, NULL);
}

struct Point {
  float X, Y, Z;
};

void fromFirstMember(cl_mem B, struct Point *All, size_t N) {
  struct Point One;
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, sizeof One, &One.X, 0, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, N * sizeof *All, &All[0].X, 0, NULL, NULL);
}

struct Packet {
  int Length;
  char Data[1];
};

void trailingArray(cl_mem B) {
  struct Packet *P = malloc(sizeof *P + Size);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, P->Data, 0, NULL, NULL);
}

void grownBlock(cl_mem B) {
  int *Data = malloc(4);
  Data = realloc(Data, Size);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
}

void sizedByCondition(cl_mem B, int Wide) {
  void *Data = malloc(Wide ? 2 * Size : Size);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Wide ? 2 * Size : Size, Data, 0, NULL, NULL);
}

void skipsEmpty(int Wanted) {
  size_t N = Wanted ? Size : 0;
  if (N)
    clCreateBuffer(Context, CL_MEM_READ_WRITE, N, NULL, NULL);
}

static cl_mem createOrNull(size_t N) {
  return N ? clCreateBuffer(Context, CL_MEM_READ_WRITE, N, NULL, NULL) : NULL;
}

void emptyThroughGuard(void) { createOrNull(0); }

void imageCountsPixels(void) {
  cl_mem Image = clCreateImage(Context, 0, &Format, &Shape, NULL, NULL);
  clEnqueueReadImage(Queue, Image, CL_TRUE, Origin, Region, 0, 0, Host, 0, NULL, NULL);
}

void firstRow(size_t N) {
  float *Data = malloc(N * 4 * sizeof(float));
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, N * 4 * sizeof(float), NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, N * sizeof(float), Data, 0, NULL, NULL);
}

void growsOnDemand(size_t Wanted, char *Data) {
  size_t Capacity = Size;
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  if (Wanted > Capacity) {
    clReleaseMemObject(B);
    B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Wanted, NULL, NULL);
  }
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Wanted, Data, 0, NULL, NULL);
}

void rowsOfMatrix(cl_mem B, float (*Rows)[4]) {
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, 4 * sizeof *Rows, Rows, 0, NULL, NULL);
}

void pitchedImage(void) {
  cl_mem Image = clCreateImage(Context, 0, &Format, &Shape, NULL, NULL);
  int Padded[8][16];
  clEnqueueReadImage(Queue, Image, CL_TRUE, Origin, Region, sizeof Padded[0], 0, Padded, 0, NULL,
                     NULL);
}

void bytesInIntegers(size_t Bytes) {
  int *Data = malloc(Bytes);
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Bytes, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Bytes, Data, 0, NULL, NULL);
}

void clampedToBuffer(size_t N, char *Data) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, N > Size ? Size : N, Data, 0, NULL, NULL);
}

void countedByLoop(const int *Lengths, int N) {
  size_t Total = 0;
  for (int I = 0; I < N; ++I)
    Total += Lengths[I];
  clCreateBuffer(Context, CL_MEM_READ_WRITE, Total, NULL, NULL);
}

void headerBeforeData(cl_mem B) {
  char *Block = malloc(Size + 16);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Block + 16, 0, NULL, NULL);
}

void halfAndRest(size_t N, char *Data) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, N, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, N / 2, N - N / 2, Data, 0, NULL, NULL);
}

// The buffer's size is what it was created with, also when the program asks for it.
void queriedSize(char *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  size_t Bytes;
  clGetMemObjectInfo(B, CL_MEM_SIZE, sizeof Bytes, &Bytes, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Bytes, Host, 0, NULL, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 1, Bytes, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} reaches to byte 257 of 'B'{{.*}}[opencl-transfer-size]
}

// The floor is there for a size of 0, which nothing shows to occur.
void flooredSize(size_t Bytes, char *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Bytes > 1 ? Bytes : 1, NULL, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  cl_mem Small = clCreateBuffer(Context, CL_MEM_READ_WRITE, Bytes > 1 ? 2 : 1, NULL, NULL);
  clEnqueueWriteBuffer(Queue, Small, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} of 'Small'{{.*}}[opencl-transfer-size]
}
