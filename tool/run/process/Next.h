// The functions that the program would get if the layer did not define them.
#pragma once

#include <string_view>

namespace run::process {

inline constexpr const char *Replaced[] = {"free",
                                           "malloc",
                                           "calloc",
                                           "realloc",
                                           "aligned_alloc",
                                           "memalign",
                                           "posix_memalign",
                                           "sigaction",
                                           "signal",
                                           "__sysv_signal",
                                           "sigprocmask",
                                           "pthread_sigmask",
                                           "pthread_create",
                                           "__register_atfork",
                                           "read",
                                           "__read_chk",
                                           "pread",
                                           "__pread_chk",
                                           "pread64",
                                           "__pread64_chk",
                                           "readv",
                                           "preadv",
                                           "preadv64",
                                           "recv",
                                           "__recv_chk",
                                           "recvfrom",
                                           "recvmsg",
                                           "fread",
                                           "__fread_chk",
                                           "fread_unlocked",
                                           "__fread_unlocked_chk",
                                           "getrandom",
                                           "write",
                                           "pwrite",
                                           "pwrite64",
                                           "writev",
                                           "pwritev",
                                           "pwritev64",
                                           "send",
                                           "sendto",
                                           "sendmsg",
                                           "fwrite",
                                           "fwrite_unlocked"};

consteval size_t indexOf(std::string_view Name) {
  size_t Index = 0;
  while (Replaced[Index] != Name)
    ++Index;
  return Index;
}

/// The first call looks all of them up, since dlsym takes the loader's lock and clears dlerror. If
/// dlsym frees memory meanwhile, `free` is null.
void *nextFunction(size_t Index);

} // namespace run::process

#define NEXT(Function)                                                                             \
  reinterpret_cast<decltype(&(Function))>(                                                         \
      run::process::nextFunction(run::process::indexOf(#Function)))
