// For the reproductions that need an extension.
#ifndef CL_LINT_TEST_EXTENSIONS_H
#define CL_LINT_TEST_EXTENSIONS_H

#include "rig.h"

/// Ends the program with status 77, which on-device.py shows as skipped and lit takes for a
/// failure.
static inline _Noreturn void skip(const char *Subject, const char *Missing) {
  fprintf(stderr, "%s lacks %s\n", Subject, Missing);
  _Exit(77);
}

static inline cl_platform_id platformOf(cl_device_id Device) {
  cl_platform_id Platform;
  MUST(clGetDeviceInfo(Device, CL_DEVICE_PLATFORM, sizeof(Platform), &Platform, NULL));
  return Platform;
}

static inline void requireExtension(cl_device_id Device, const char *Name) {
  char Names[16384];
  MUST(clGetDeviceInfo(Device, CL_DEVICE_EXTENSIONS, sizeof(Names), Names, NULL));
  if (!strstr(Names, Name))
    skip("the device", Name);
}

#endif
