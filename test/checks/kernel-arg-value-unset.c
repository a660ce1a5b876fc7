// RUN: %expect kernel-arg-value %s

#include "Inputs/kernels.h"

// Faults.

void neverSet(void) {
  int Width;
  SET(Kernel, 0, Width);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Width' has never been set, so the kernel gets stray memory; set it first{{.*}}[opencl-kernel-arg-value]
}

void setTooLate(void) {
  float Scale;
  SET(Kernel, 0, Scale);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Scale' has never been set, so the kernel gets stray memory{{.*}}[opencl-kernel-arg-value]
  Scale = 2;
  LAUNCH(Kernel);
}

void memberNeverSet(void) {
  struct { int Width, Height; } Frame;
  Frame.Width = 8;
  SET(Kernel, 0, Frame.Width);
  SET(Kernel, 1, Frame.Height);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Frame.Height' has never been set, so the kernel gets stray memory{{.*}}[opencl-kernel-arg-value]
}

void sizedAsNumbers(cl_mem Data) {
  clSetKernelArg(Kernel, 0, sizeof(double), &Data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is a cl_mem, whose size is that of these numbers only on a 64-bit host; pass sizeof(cl_mem){{.*}}[opencl-kernel-arg-value]
}

void sizedAsTwoNumbers(cl_mem Data) {
  clSetKernelArg(Kernel, 0, 2 * sizeof(float), &Data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is a cl_mem, whose size is that of these numbers only on a 64-bit host{{.*}}[opencl-kernel-arg-value]
}

// Legal look-alikes.

void setByScanning(const char *Text) {
  int Width, Height;
  sscanf(Text, "%d", &Width);
  memcpy(&Height, Text, sizeof(Height));
  SET(Kernel, 0, Width);
  SET(Kernel, 1, Height);
}

void setByTransfer(cl_mem Data) {
  int Total;
  cl_uint Units;
  clEnqueueReadBuffer(Queue, Data, CL_TRUE, 0, sizeof(Total), &Total, 0, NULL, NULL);
  clGetDeviceInfo(Device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof(Units), &Units, NULL);
  SET(Kernel, 0, Total);
  SET(Kernel, 1, Units);
}

void setInEachCase(int Mode) {
  int Width;
  switch (Mode) {
  case 0: Width = 8; break;
  case 1: Width = 16; break;
  }
  SET(Kernel, 0, Width);
}

void setThroughUnion(void) {
  union { cl_ushort Halves[2]; cl_uint Whole; } Packed;
  Packed.Halves[0] = Packed.Halves[1] = 1;
  SET(Kernel, 0, Packed.Whole);
}

void sizedAsPointer(cl_mem Data) {
  clSetKernelArg(Kernel, 0, sizeof(void *), &Data);
  clSetKernelArg(Kernel, 1, sizeof(cl_mem), &Data);
}

void sizedAsWord(cl_mem Data) { clSetKernelArg(Kernel, 0, sizeof(size_t), &Data); }
