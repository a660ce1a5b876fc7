// Queues, events and commands. The order between commands is the union over all paths, and a
// command is pending only while nothing can have completed it, so both err on the silent side.
#pragma once

#include "opencl/Domain.h"
#include "llvm/ADT/MapVector.h"

namespace cllint::opencl {

class CommandOrder : Domain {
public:
  using Domain::Domain;
  using UseVisitor = llvm::function_ref<void(const Use &)>;

  /// True if nothing that the program has done can have completed the command.
  bool isPending(const Command &Of) const;
  /// Runs `Each` on the uses by pending commands of an object, or of the storage that a pointer
  /// leads into, each as a case of its own.
  void forEachPendingUse(const Object &Of, UseVisitor Each) const {
    forEachPendingUse(Of.Id, Each);
  }
  void forEachPendingUse(Value Pointer, UseVisitor Each) const;
  /// The last call that enqueued a use of the object.
  CallId lastUse(const Object &O) const { return Facts.id<CallId>(LastUse, O.Id); }
  /// True if that command is pending.
  bool isInFlight(const Object &O) const;
  /// True if a user event may be keeping the command from starting.
  bool mayBeHeldBack(const Command *Of) const;

  /// Null if the root has too many commands to keep their order.
  const Command *begin(const Call &C);
  /// Records a use of `U.Memory`, or of the host storage at `Base`, by the running command.
  void use(const Call &C, Use U, Sym Base = NoSym);
  /// The running launch holds its kernel until it completes.
  void hold(const Call &C, const Object &Kernel);
  void end(const Call &C);

  void addUserEvent(const Call &C, Object &Event);
  void signal(const Object &Event);
  /// Carries out clFinish or clWaitForEvents.
  void wait(const Call &C);
  /// The program asks for the status of an event; null if that is not known.
  void poll(const Object *Event);
  /// Code that is not followed is given the queue or the event, and may wait on it.
  void escape(const Object &O);
  /// Such code has run, and may wait on any queue that it could have had before the root began.
  void disturb();
  /// The root's caller has had its turn, and may have waited for anything.
  void drainAll() { drain(nullptr); }

private:
  /// Of a queue or a user event, by command: 1 until that may be complete.
  static constexpr Fact Pending{.Name = "pending", .IndexedBy = Fact::Index::Symbol};
  static constexpr Fact LastUse{.Name = "last-use"};

  /// All the commands of a queue, with those that they wait for; and those that the next follows.
  struct QueueOrder {
    llvm::BitVector All, Floor;
  };

  void forEachPendingUse(Sym Owner, UseVisitor Each) const;
  bool mayBeOneQueue(const Object &A, const Object &B) const;
  bool blocks(const Call &C) const { return C.has(Role::Blocking) && !isZero(C[Role::Blocking]); }
  const Object &anyQueue();
  Command &add(const Call &C);
  void storeEvent(const Call &C);
  llvm::BitVector awaited(const Call &C);
  void complete(const llvm::BitVector &Done);
  void drain(const Object *Queue);

  std::deque<Command> Entries;
  llvm::DenseMap<Sym, size_t> Indexes;
  std::vector<const Command *> UserEvents;
  llvm::MapVector<const Object *, QueueOrder> Queues;
  /// Takes the commands whose queue is lost, or is one of several. It may be any other queue.
  const Object *AnyQueue = nullptr;
  /// By the symbol of an object or of host storage, oldest first.
  llvm::DenseMap<Sym, std::vector<Use>> Uses;
  /// The paths on which the running command is enqueued, all its cases together.
  Guard Enqueued = Always;
};

} // namespace cllint::opencl
