// The calls on shared virtual memory.
#include "checker/Hooks.h"
#include "checker/Submission.h"
#include "checker/SvmBlock.h"

#include <span>

namespace run::checker {
namespace {

struct Allocation final : Object {
  Allocation(void *Start, cl_context Context, void *Padded, std::shared_ptr<SvmBlock> Block)
      : Object(Kind::Svm, Start, Context), Padded(Padded), Block(std::move(Block)) {}
  void released() override { Block.reset(); }

  /// What the driver has returned.
  void *Padded;
  std::shared_ptr<SvmBlock> Block;
};

/// A coarse-grain block is whole pages inside a larger one, since a driver need not align to a
/// page.
void *allocate(cl_context Context, cl_svm_mem_flags Flags, size_t Size, cl_uint Alignment) {
  const bool IsCoarse = !(Flags & CL_MEM_SVM_FINE_GRAIN_BUFFER);
  void *Padded =
      IsCoarse && Size && Size <= PTRDIFF_MAX
          ? Driver.clSVMAlloc(Context, Flags, roundUp(Size, pageSize()) + pageSize(), Alignment)
          : nullptr;
  void *Start = Padded ? pointerTo(roundUp(addressOf(Padded), pageSize()))
                       : Driver.clSVMAlloc(Context, Flags, Size, Alignment);
  if (const Locked Lock; Start)
    create<Allocation>(Start, Context, Padded ? Padded : Start,
                       makeLocked<SvmBlock>(spanOf(Start, Size), IsCoarse, Padded != nullptr));
  else
    report(fault(Check::FailedCall, "clSVMAlloc failed to allocate " + bytes(Size)));
  return Start;
}

/// Gives what the driver has to free; null if the block has been freed already.
void *noteFree(void *Start, const Command *By) {
  const Locked Lock;
  const std::shared_ptr<Allocation> Known = find<Allocation>(Start);
  if (!Known)
    return Start;
  if (Known->Block)
    Known->Block->checkFree(By);
  return release(*Known) ? Known->Padded : nullptr;
}

void freeNow(cl_context Context, void *Start) {
  if (void *Padded = noteFree(Start, nullptr))
    Driver.clSVMFree(Context, Padded);
}

template <typename Callback, typename... Rest>
cl_int enqueueFree(cl_command_queue On, cl_uint Count, void **Freed, Callback Free, Rest... Args) {
  Submission Own(requestOf(CL_FALSE, On, Args...));
  // A program that gives a callback frees the blocks itself, when their commands have ended.
  if (const Locked Lock; Free)
    loseSight("frees shared memory in a callback");
  std::vector<void *> Padded;
  for (void *Each : std::span(Freed, Freed && !Free ? Count : 0))
    Padded.push_back(noteFree(Each, Own.command().get()));
  return Own.run(forwardTo<&Dispatch::clEnqueueSVMFree>(
      On, Count, Padded.empty() ? Freed : Padded.data(), Free, Args...));
}

std::shared_ptr<SvmBlock> use(Submission &Own, const void *Pointer) {
  const Locked Lock;
  std::shared_ptr<SvmBlock> Block = SvmBlock::around(Pointer);
  if (Block)
    Block->use(Own.command());
  return Block;
}

template <typename... Rest>
cl_int enqueueCopy(cl_command_queue On, cl_bool Blocking, void *To, const void *From, size_t Size,
                   Rest... Events) {
  Submission Own(requestOf(Blocking, On, Events...));
  use(Own, From);
  use(Own, To);
  Own.usesHost(spanOf(From, Size), false);
  Own.usesHost(spanOf(To, Size), true);
  return Own.run(forwardTo<&Dispatch::clEnqueueSVMMemcpy>(On, Blocking, To, From, Size, Events...));
}

template <typename... Rest>
cl_int enqueueFill(cl_command_queue On, void *To, const void *Pattern, size_t PatternSize,
                   size_t Size, Rest... Events) {
  Submission Own(requestOf(CL_FALSE, On, Events...));
  use(Own, To);
  Own.usesHost(spanOf(To, Size), true);
  return Own.run(
      forwardTo<&Dispatch::clEnqueueSVMMemFill>(On, To, Pattern, PatternSize, Size, Events...));
}

template <typename... Rest>
cl_int enqueueMap(cl_command_queue On, cl_bool Blocking, cl_map_flags Flags, void *Pointer,
                  size_t Size, Rest... Args) {
  Submission Own(requestOf(Blocking, On, Args...));
  const std::shared_ptr<SvmBlock> Block = use(Own, Pointer);
  const cl_int Status = Own.enqueue(
      forwardTo<&Dispatch::clEnqueueSVMMap>(On, Blocking, Flags, Pointer, Size, Args...));
  if (const Locked Lock; Status == CL_SUCCESS) {
    if (Block)
      Block->map(spanOf(Pointer, Size), Flags != CL_MAP_READ, Own.command());
    Own.commit();
  }
  return Status;
}

template <typename... Rest>
cl_int enqueueUnmap(cl_command_queue On, void *Pointer, Rest... Events) {
  Submission Own(requestOf(CL_FALSE, On, Events...));
  const std::shared_ptr<SvmBlock> Block = use(Own, Pointer);
  const cl_int Status = Own.run(forwardTo<&Dispatch::clEnqueueSVMUnmap>(On, Pointer, Events...));
  if (const Locked Lock; Block && Status == CL_SUCCESS)
    Block->unmap(Pointer);
  return Status;
}

template <typename... Rest>
cl_int enqueueMigration(cl_command_queue On, cl_uint Count, const void **Pointers, Rest... Args) {
  Submission Own(requestOf(CL_FALSE, On, Args...));
  for (const void *Each : std::span(Pointers, Pointers ? Count : 0))
    use(Own, Each);
  return Own.run(forwardTo<&Dispatch::clEnqueueSVMMigrateMem>(On, Count, Pointers, Args...));
}

} // namespace

void hookSvm(Dispatch &Table) {
  Table.clSVMAlloc = allocate;
  Table.clSVMFree = freeNow;
  Table.clEnqueueSVMFree = enqueueFree;
  Table.clEnqueueSVMMemcpy = enqueueCopy;
  Table.clEnqueueSVMMemFill = enqueueFill;
  Table.clEnqueueSVMMap = enqueueMap;
  Table.clEnqueueSVMUnmap = enqueueUnmap;
  Table.clEnqueueSVMMigrateMem = enqueueMigration;
}

} // namespace run::checker
