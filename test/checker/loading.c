// A program that opens its libraries itself gets the usual answers, and is checked.
//
// RUN: cc -std=gnu11 -g -Wall -Wextra -Werror %s -o %t
// RUN: %verify %t faulty
// RUN: %silent %t

#define _GNU_SOURCE
#include "../runtime/Inputs/rig.h"

#include <dlfcn.h>
#include <unistd.h>

static void *Loader;

#define LOADED(Name) ((__typeof__(&Name))dlsym(Loader, #Name))

/// The second look-up frees the first one's error, which may be the process's first use of free.
static void lookUpInVain(void) {
  EXPECT(dlsym(RTLD_DEFAULT, "absent") == NULL, 1);
  EXPECT(dlsym(RTLD_DEFAULT, "missing") == NULL, 1);
}

/// The first use of a function that the checker replaces must not clear the error.
static void keepError(void) {
  EXPECT(dlopen("libabsent.so", RTLD_NOW) == NULL, 1);
  EXPECT(write(STDOUT_FILENO, "\n", 1), 1);
  const char *Error = dlerror();
  EXPECT(Error && strstr(Error, "libabsent.so"), 1);
}

static cl_platform_id openLoader(void) {
  Loader = dlopen("libOpenCL.so.1", RTLD_NOW);
  EXPECT(Loader != NULL, 1);
  cl_platform_id Platform;
  MUST(LOADED(clGetPlatformIDs)(1, &Platform, NULL));
  MUST(LOADED(clGetPlatformInfo)(Platform, CL_PLATFORM_NAME, 0, NULL, &(size_t){0}));
  return Platform;
}

static void reload(int Faulty) {
  openLoader();
  EXPECT(dlclose(Loader), 0);
  cl_platform_id Platform = openLoader();
  char Name[256];
  const size_t Room = Faulty ? 1 : sizeof(Name);
  // warning: but is given room for 1 [info-query]
  const cl_int Status = LOADED(clGetPlatformInfo)(Platform, CL_PLATFORM_NAME, Room, Name, NULL);
  EXPECT(Status != CL_SUCCESS, Faulty);
}

int main(int Count, char **Words) {
  lookUpInVain();
  keepError();
  reload(Count > 1 && !strcmp(Words[1], "faulty"));
  return 0;
}
