// RUN: %expect info-query %s

#include "Inputs/common.h"

#include <CL/cl_ext.h>

// Faults.

void shortUuid(void) {
  cl_uchar Id[CL_LUID_SIZE_KHR];
  clGetDeviceInfo(Device, CL_DEVICE_UUID_KHR, sizeof Id, Id, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_DEVICE_UUID_KHR is a cl_uchar[16] of 16 bytes, but 'Id' has 8 bytes{{.*}}[opencl-info-query]
}

void wideWarp(void) {
  size_t Warp;
  clGetDeviceInfo(Device, CL_DEVICE_WARP_SIZE_NV, sizeof Warp, &Warp, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_DEVICE_WARP_SIZE_NV is a cl_uint, which fills only 4 of the 8 bytes of 'Warp' and leaves the rest as it was{{.*}}[opencl-info-query]
}

void narrowConfig(void) {
  cl_uint Half;
  clGetDeviceInfo(Device, CL_DEVICE_HALF_FP_CONFIG, sizeof Half, &Half, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_DEVICE_HALF_FP_CONFIG is a cl_device_fp_config of 8 bytes, but 'Half' has 4 bytes{{.*}}[opencl-info-query]
}

// Legal look-alikes.

void rightTypes(void) {
  cl_uchar Id[CL_UUID_SIZE_KHR];
  cl_uint Warp;
  cl_device_pci_bus_info_khr Bus;
  size_t Sizes[8];
  clGetDeviceInfo(Device, CL_DEVICE_UUID_KHR, sizeof Id, Id, NULL);
  clGetDeviceInfo(Device, CL_DEVICE_WARP_SIZE_NV, sizeof Warp, &Warp, NULL);
  clGetDeviceInfo(Device, CL_DEVICE_PCI_BUS_INFO_KHR, sizeof Bus, &Bus, NULL);
  clGetDeviceInfo(Device, CL_DEVICE_SUB_GROUP_SIZES_INTEL, sizeof Sizes, Sizes, NULL);
}

void luidAsNumber(void) {
  cl_ulong Luid;
  clGetDeviceInfo(Device, CL_DEVICE_LUID_KHR, sizeof Luid, &Luid, NULL);
}

void uuidAsWords(void) {
  cl_uint Words[4];
  clGetDeviceInfo(Device, CL_DEVICE_UUID_KHR, sizeof Words, Words, NULL);
}

void busAsWords(void) {
  cl_uint Words[4];
  clGetDeviceInfo(Device, CL_DEVICE_PCI_BUS_INFO_KHR, sizeof Words, Words, NULL);
}
