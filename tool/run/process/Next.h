#pragma once

#include <dlfcn.h>

/// The function that the program would get under that name without the layer.
#define NEXT(Function)                                                                             \
  ([] {                                                                                            \
    static constinit decltype(&Function) Found = nullptr;                                          \
    if (!Found)                                                                                    \
      Found = reinterpret_cast<decltype(Found)>(dlsym(RTLD_NEXT, #Function));                      \
    return Found;                                                                                  \
  }())
