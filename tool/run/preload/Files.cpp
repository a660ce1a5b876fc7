// Input and output. The kernel takes no fault on a protected page, but fails the call. So these
// accesses are told to the watches, and their pages stay open until the call returns.
#undef _FORTIFY_SOURCE
#include "process/Next.h"
#include "process/Threads.h"
#include "process/Watches.h"

#include <cstdio>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

using namespace run;
using namespace run::process;

namespace {

enum Direction { Reads, Fills };

class Announced {
public:
  Announced(Direction Way, const void *Start, size_t Size, size_t Count = 1) {
    add(Way, spanOf(Start, Size * Count));
  }
  Announced(Direction Way, const iovec *Parts, int Count) {
    for (int Each = 0; Parts && Each < Count; ++Each)
      add(Way, spanOf(Parts[Each].iov_base, Parts[Each].iov_len));
  }
  Announced(Direction Way, const msghdr *Message)
      : Announced(Way, Message ? Message->msg_iov : nullptr,
                  Message ? static_cast<int>(Message->msg_iovlen) : 0) {}

private:
  void add(Direction Way, Span Bytes) {
    if (!mayBeWatched(Bytes) || Locked::isHeld())
      return;
    const Locked Lock;
    if (watchesOn(Bytes).empty())
      return;
    if (side() != Side::Driver)
      touch({Bytes, Way == Fills, Stack::here()});
    Open.push_back(makeLocked<Loan>(Bytes));
  }

  std::vector<std::shared_ptr<Loan>> Open;
};

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-reserved-identifier,readability-identifier-naming)
#define WRAP(Result, Name, Parameters, Arguments, Memory)                                          \
  Result Name Parameters {                                                                         \
    const Announced Access Memory;                                                                 \
    return NEXT(Name) Arguments;                                                                   \
  }

#pragma GCC visibility push(default)
extern "C" {

WRAP(ssize_t, read, (int File, void *To, size_t Size), (File, To, Size), (Fills, To, Size))
WRAP(ssize_t, __read_chk, (int File, void *To, size_t Size, size_t Room), (File, To, Size, Room),
     (Fills, To, Size))
WRAP(ssize_t, pread, (int File, void *To, size_t Size, off_t At), (File, To, Size, At),
     (Fills, To, Size))
WRAP(ssize_t, __pread_chk, (int File, void *To, size_t Size, off_t At, size_t Room),
     (File, To, Size, At, Room), (Fills, To, Size))
WRAP(ssize_t, pread64, (int File, void *To, size_t Size, off64_t At), (File, To, Size, At),
     (Fills, To, Size))
WRAP(ssize_t, __pread64_chk, (int File, void *To, size_t Size, off64_t At, size_t Room),
     (File, To, Size, At, Room), (Fills, To, Size))
WRAP(ssize_t, readv, (int File, const iovec *To, int Count), (File, To, Count), (Fills, To, Count))
WRAP(ssize_t, preadv, (int File, const iovec *To, int Count, off_t At), (File, To, Count, At),
     (Fills, To, Count))
WRAP(ssize_t, preadv64, (int File, const iovec *To, int Count, off64_t At), (File, To, Count, At),
     (Fills, To, Count))
WRAP(ssize_t, recv, (int File, void *To, size_t Size, int Flags), (File, To, Size, Flags),
     (Fills, To, Size))
WRAP(ssize_t, __recv_chk, (int File, void *To, size_t Size, size_t Room, int Flags),
     (File, To, Size, Room, Flags), (Fills, To, Size))
WRAP(ssize_t, recvfrom,
     (int File, void *To, size_t Size, int Flags, sockaddr *Peer, socklen_t *Length),
     (File, To, Size, Flags, Peer, Length), (Fills, To, Size))
WRAP(ssize_t, recvmsg, (int File, msghdr *To, int Flags), (File, To, Flags), (Fills, To))
WRAP(size_t, fread, (void *To, size_t Size, size_t Count, FILE *File), (To, Size, Count, File),
     (Fills, To, Size, Count))
WRAP(size_t, __fread_chk, (void *To, size_t Room, size_t Size, size_t Count, FILE *File),
     (To, Room, Size, Count, File), (Fills, To, Size, Count))
WRAP(size_t, fread_unlocked, (void *To, size_t Size, size_t Count, FILE *File),
     (To, Size, Count, File), (Fills, To, Size, Count))
WRAP(size_t, __fread_unlocked_chk, (void *To, size_t Room, size_t Size, size_t Count, FILE *File),
     (To, Room, Size, Count, File), (Fills, To, Size, Count))
WRAP(ssize_t, getrandom, (void *To, size_t Size, unsigned Flags), (To, Size, Flags),
     (Fills, To, Size))
WRAP(ssize_t, write, (int File, const void *From, size_t Size), (File, From, Size),
     (Reads, From, Size))
WRAP(ssize_t, pwrite, (int File, const void *From, size_t Size, off_t At), (File, From, Size, At),
     (Reads, From, Size))
WRAP(ssize_t, pwrite64, (int File, const void *From, size_t Size, off64_t At),
     (File, From, Size, At), (Reads, From, Size))
WRAP(ssize_t, writev, (int File, const iovec *From, int Count), (File, From, Count),
     (Reads, From, Count))
WRAP(ssize_t, pwritev, (int File, const iovec *From, int Count, off_t At), (File, From, Count, At),
     (Reads, From, Count))
WRAP(ssize_t, pwritev64, (int File, const iovec *From, int Count, off64_t At),
     (File, From, Count, At), (Reads, From, Count))
WRAP(ssize_t, send, (int File, const void *From, size_t Size, int Flags), (File, From, Size, Flags),
     (Reads, From, Size))
WRAP(ssize_t, sendto,
     (int File, const void *From, size_t Size, int Flags, const sockaddr *Peer, socklen_t Length),
     (File, From, Size, Flags, Peer, Length), (Reads, From, Size))
WRAP(ssize_t, sendmsg, (int File, const msghdr *From, int Flags), (File, From, Flags),
     (Reads, From))
WRAP(size_t, fwrite, (const void *From, size_t Size, size_t Count, FILE *File),
     (From, Size, Count, File), (Reads, From, Size, Count))
WRAP(size_t, fwrite_unlocked, (const void *From, size_t Size, size_t Count, FILE *File),
     (From, Size, Count, File), (Reads, From, Size, Count))

} // extern "C"
#pragma GCC visibility pop
// NOLINTEND(bugprone-macro-parentheses,bugprone-reserved-identifier,readability-identifier-naming)
