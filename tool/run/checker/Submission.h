// The path that every command takes to the driver.
#pragma once

#include "checker/Memory.h"

#include <tuple>

namespace run::checker {

/// The arguments that all clEnqueue* functions share.
struct Request {
  cl_command_queue On;
  cl_bool Blocking;
  cl_uint WaitCount;
  const cl_event *WaitList;
  cl_event *EventOut;
};

/// Waits a few seconds at most, since the command may depend on something that the program does
/// later. False if it has not ended. It needs no lock.
bool await(cl_command_queue On, cl_event Done);

/// One command: say what it uses, then run it. Each step takes the lock itself.
class Submission {
public:
  explicit Submission(const Request &Asked, Ordering How = {});
  Submission(const Submission &) = delete;
  Submission &operator=(const Submission &) = delete;
  ~Submission();

  /// With no range, it is some part of the object. Null if the object is not known.
  std::shared_ptr<Memory> uses(cl_mem Handle, Use::Role As, std::optional<Span> Range = {});
  void uses(const std::shared_ptr<Memory> &Object, Use::Role As, Footprint Part);
  /// After the objects. Unless it is exact, the command uses only some of the bytes.
  void usesHost(Span Bytes, bool Writes, bool IsExact = true);
  void checkContext(const Object &Used);

  /// Has the layer wait for the command, if it can. What it has used can then be watched until the
  /// program waits too.
  bool hurry();

  /// Gives the command to the driver, with the place to use for its event.
  using Enqueuer = std::function<cl_int(cl_event *)>;
  cl_int enqueue(const Enqueuer &Enqueue);
  /// Checks and records a command that the driver has taken.
  void commit();

  cl_int run(const Enqueuer &Enqueue) {
    const cl_int Status = enqueue(Enqueue);
    if (Status == CL_SUCCESS)
      commit();
    return Status;
  }

  const Request &request() const { return Asked; }
  const CommandRef &command() const { return Own; }
  /// True once the layer or the program has waited for it.
  bool hasEnded() const { return HasEnded; }
  std::vector<MemoryUse> &memory() { return Uses; }

private:
  struct HostSide {
    Span Bytes;
    bool Writes, IsWatched;
    std::shared_ptr<Loan> Open;
  };

  void readWaitList(std::vector<CommandRef> &After);

  Request Asked;
  std::shared_ptr<Queue> Target;
  CommandRef Own;
  std::vector<MemoryUse> Uses;
  std::vector<HostSide> Host;
  /// The queues of the events that it waits for.
  std::vector<cl_command_queue> Upstream;
  cl_int Refusal = CL_SUCCESS;
  bool IsHurried = false, HasEnded = false;
};

/// For a call whose parameters end in a wait list and an event.
template <typename... Params>
Request requestOf(cl_bool Blocking, cl_command_queue On, Params... Args) {
  constexpr size_t Last = sizeof...(Params) - 1;
  const std::tuple All(Args...);
  return {On, Blocking, std::get<Last - 2>(All), std::get<Last - 1>(All), std::get<Last>(All)};
}

/// Repeats such a call on the driver, with another place for the event.
template <auto Entry, typename... Params> Submission::Enqueuer forwardTo(Params... Args) {
  return [All = std::tuple(Args...)](cl_event *Event) mutable {
    std::get<sizeof...(Params) - 1>(All) = Event;
    return std::apply(Driver.*Entry, All);
  };
}

/// A command that uses no memory which the layer follows.
template <auto Entry, typename... Params> cl_int enqueuePlain(Params... Args) {
  return Submission(requestOf(CL_FALSE, Args...)).run(forwardTo<Entry>(Args...));
}

} // namespace run::checker
