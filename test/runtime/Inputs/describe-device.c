// Prints the platform, device and driver that the reproductions run on.

#include "rig.h"

static void printPlatform(const char *Label, cl_platform_id Platform, cl_platform_info Query) {
  char Text[1024];
  MUST(clGetPlatformInfo(Platform, Query, sizeof(Text), Text, NULL));
  printf("%s: %s\n", Label, Text);
}

static void printDevice(const char *Label, cl_device_id Device, cl_device_info Query) {
  char Text[1024];
  MUST(clGetDeviceInfo(Device, Query, sizeof(Text), Text, NULL));
  printf("%s: %s\n", Label, Text);
}

int main(void) {
  cl_device_id Device = findDevice();
  cl_platform_id Platform;
  MUST(clGetDeviceInfo(Device, CL_DEVICE_PLATFORM, sizeof(Platform), &Platform, NULL));
  printPlatform("Platform", Platform, CL_PLATFORM_NAME);
  printPlatform("Version", Platform, CL_PLATFORM_VERSION);
  printDevice("Device", Device, CL_DEVICE_NAME);
  printDevice("Driver", Device, CL_DRIVER_VERSION);
  return 0;
}
