// Input and output. The kernel takes no fault on a protected page, but fails the call, so these
// accesses are told to the watches beforehand.
#undef _FORTIFY_SOURCE
#include "process/Next.h"
#include "process/Threads.h"
#include "process/Watches.h"

#include <cstdio>
#include <span>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

using namespace run;
using namespace run::process;

static void announce(const void *Start, size_t Size, bool Writes) {
  const Span Bytes = spanOf(Start, Size);
  if (!mayBeWatched(Bytes) || Locked::isHeld())
    return;
  const Locked Lock;
  if (!watchesOn(Bytes).empty())
    touch({Bytes, Writes, Stack::here()});
}

static void announceAll(const iovec *Parts, ssize_t Count, bool Writes) {
  for (ssize_t Each = 0; Parts && Each < Count; ++Each)
    announce(Parts[Each].iov_base, Parts[Each].iov_len, Writes);
}

/// Defines a function that does Before, and then what it would do without the layer.
#define WRAP(Result, Name, Parameters, Arguments, Before)                                          \
  Result Name Parameters {                                                                         \
    Before;                                                                                        \
    return NEXT(Name) Arguments;                                                                   \
  }

#pragma GCC visibility push(default)
extern "C" {

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the C library's names.
WRAP(ssize_t, read, (int File, void *To, size_t Size), (File, To, Size), announce(To, Size, true))
WRAP(ssize_t, __read_chk, (int File, void *To, size_t Size, size_t Room), (File, To, Size, Room),
     announce(To, Size, true))
WRAP(ssize_t, pread, (int File, void *To, size_t Size, off_t At), (File, To, Size, At),
     announce(To, Size, true))
WRAP(ssize_t, pread64, (int File, void *To, size_t Size, off64_t At), (File, To, Size, At),
     announce(To, Size, true))
WRAP(ssize_t, readv, (int File, const iovec *To, int Count), (File, To, Count),
     announceAll(To, Count, true))
WRAP(ssize_t, recv, (int File, void *To, size_t Size, int Flags), (File, To, Size, Flags),
     announce(To, Size, true))
WRAP(ssize_t, recvfrom,
     (int File, void *To, size_t Size, int Flags, sockaddr *Peer, socklen_t *Length),
     (File, To, Size, Flags, Peer, Length), announce(To, Size, true))
WRAP(ssize_t, recvmsg, (int File, msghdr *To, int Flags), (File, To, Flags),
     if (To) announceAll(To->msg_iov, To->msg_iovlen, true))
WRAP(size_t, fread, (void *To, size_t Size, size_t Count, FILE *File), (To, Size, Count, File),
     announce(To, Size *Count, true))
WRAP(size_t, __fread_chk, (void *To, size_t Room, size_t Size, size_t Count, FILE *File),
     (To, Room, Size, Count, File), announce(To, Size *Count, true))

WRAP(ssize_t, write, (int File, const void *From, size_t Size), (File, From, Size),
     announce(From, Size, false))
WRAP(ssize_t, pwrite, (int File, const void *From, size_t Size, off_t At), (File, From, Size, At),
     announce(From, Size, false))
WRAP(ssize_t, pwrite64, (int File, const void *From, size_t Size, off64_t At),
     (File, From, Size, At), announce(From, Size, false))
WRAP(ssize_t, writev, (int File, const iovec *From, int Count), (File, From, Count),
     announceAll(From, Count, false))
WRAP(ssize_t, send, (int File, const void *From, size_t Size, int Flags), (File, From, Size, Flags),
     announce(From, Size, false))
WRAP(ssize_t, sendto,
     (int File, const void *From, size_t Size, int Flags, const sockaddr *Peer, socklen_t Length),
     (File, From, Size, Flags, Peer, Length), announce(From, Size, false))
WRAP(ssize_t, sendmsg, (int File, const msghdr *From, int Flags), (File, From, Flags),
     if (From) announceAll(From->msg_iov, From->msg_iovlen, false))
WRAP(size_t, fwrite, (const void *From, size_t Size, size_t Count, FILE *File),
     (From, Size, Count, File), announce(From, Size *Count, false))
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

} // extern "C"
#pragma GCC visibility pop
