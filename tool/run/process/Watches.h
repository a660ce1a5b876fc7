// Host memory that the program must leave alone for a while. Unless noted, all of it needs the
// lock.
#pragma once

#include "driver/Bytes.h"
#include "process/Stack.h"

#include <list>
#include <vector>

namespace run::checker {
struct Command;
} // namespace run::checker

namespace run::process {

struct Access {
  Span Bytes;
  bool Writes;
  const Stack &Where;
  /// Null if it is the host's own.
  const checker::Command *By = nullptr;

  const char *verb() const { return Writes ? "written" : "read"; }
};

enum class Forbid { Nothing, Writes, Everything };

/// Protects those pages that hold nothing but the watched bytes, so other data is never affected.
/// After an access they stay open until the next OpenCL call, and the program goes on.
class Watch {
public:
  explicit Watch(Span Bytes);
  Watch(Span Bytes, Span Pages);
  Watch(const Watch &) = delete;
  Watch &operator=(const Watch &) = delete;
  virtual ~Watch();

  Span bytes() const { return Bytes; }
  bool hasPages() const { return !Pages.empty(); }
  /// True if all of its bytes can be protected.
  bool isWhole() const { return Pages.covers(Bytes); }
  void forbid(Forbid Level);

  /// The program has made an access that is forbidden.
  virtual void touched(const Access &) = 0;
  /// The program is about to free the memory.
  virtual void freed(const Stack &) {}

private:
  friend class Watches;

  Span Bytes, Pages;
  Forbid Wanted = Forbid::Nothing, Applied = Forbid::Nothing;
  bool IsLifted = false;
};

/// Keeps pages open for the driver, for as long as it lives.
class Loan {
public:
  explicit Loan(Span Bytes);
  Loan(const Loan &) = delete;
  Loan &operator=(const Loan &) = delete;
  ~Loan();

private:
  std::list<Span>::iterator Entry;
};

std::vector<Watch *> watchesOn(Span Bytes);
bool isOnLoan(Span Bytes);

/// False if nothing near is watched. It needs no lock.
bool mayBeWatched(Span Bytes);

/// Tells the watches of an access that takes no fault, as a system call's or a command's.
void touch(const Access &Made);
/// Tells them of a fault, and opens the pages. False if it is not their doing.
bool takeFault(const Access &Made);
/// Ends all protection of memory that goes back to the allocator.
void giveUp(Span Bytes);
/// Closes the pages that accesses have opened.
void rearmWatches();
/// Opens all pages, in the child of a fork.
void abandonWatches();

} // namespace run::process
