#include "checker/Objects.h"
#include "checker/Hooks.h"
#include "process/Areas.h"

#include <deque>
#include <map>
#include <ranges>
#include <unordered_map>

namespace run::checker {
namespace {

constexpr size_t MostReleased = 4096;

struct KindFacts {
  const char *Noun, *Type, *Releaser;
  cl_int Error;
};

const KindFacts &factsOf(Kind Is) {
  static constexpr KindFacts All[] = {
      {"context", "cl_context", "clReleaseContext", CL_INVALID_CONTEXT},
      {"queue", "cl_command_queue", "clReleaseCommandQueue", CL_INVALID_COMMAND_QUEUE},
      {"memory object", "cl_mem", "clReleaseMemObject", CL_INVALID_MEM_OBJECT},
      {"sampler", "cl_sampler", "clReleaseSampler", CL_INVALID_SAMPLER},
      {"program", "cl_program", "clReleaseProgram", CL_INVALID_PROGRAM},
      {"kernel", "cl_kernel", "clReleaseKernel", CL_INVALID_KERNEL},
      {"event", "cl_event", "clReleaseEvent", CL_INVALID_EVENT},
      {"block of shared memory", "pointer", "clSVMFree", CL_INVALID_VALUE}};
  return All[static_cast<size_t>(Is)];
}

struct ObjectTable {
  std::unordered_map<const void *, std::shared_ptr<Object>> ByHandle;
  /// Oldest first.
  std::deque<std::weak_ptr<Object>> Released;
  /// Every handle starts with the address of its driver's table.
  std::vector<uintptr_t> Tables;
  bool HasStrangers = false;
};

std::optional<uintptr_t> firstWord(const void *Handle) {
  uintptr_t Word = 0;
  return peek(spanOf(Handle, sizeof(Word)), &Word) ? std::optional(Word) : std::nullopt;
}

bool mayBeHandle(const void *Handle) {
  const ObjectTable &All = the<ObjectTable>();
  return All.HasStrangers || All.Tables.empty() ||
         std::ranges::count(All.Tables, firstWord(Handle).value_or(0));
}

} // namespace

std::string Object::noun() const { return factsOf(Is).Noun; }

void add(std::shared_ptr<Object> New) {
  ObjectTable &All = the<ObjectTable>();
  if (New->Is != Kind::Svm && New->Is != Kind::Event)
    if (const std::optional<uintptr_t> Table = firstWord(New->Handle);
        Table && !std::ranges::count(All.Tables, *Table))
      All.Tables.push_back(*Table);
  std::shared_ptr<Object> &Entry = All.ByHandle[New->Handle];
  // A device has one default queue, which each creation retains.
  if (Entry && Entry->References && Entry->Is == Kind::Queue && New->Is == Kind::Queue)
    ++Entry->References;
  else
    Entry = std::move(New);
}

std::shared_ptr<Object> findObject(const void *Handle) {
  const ObjectTable &All = the<ObjectTable>();
  const auto It = All.ByHandle.find(Handle);
  return It == All.ByHandle.end() || (All.HasStrangers && !It->second->References) ? nullptr
                                                                                   : It->second;
}

bool release(Object &Owned) {
  if (!Owned.References) {
    explain(fault(Check::DoubleRelease, "the " + Owned.noun() +
                                            " is released once more than it was "
                                            "created or retained; retain it for each owner")
                .note(Owned.Created, "created here")
                .note(*Owned.Released, "its last reference was released here"));
    return false;
  }
  if (--Owned.References)
    return true;
  Owned.Released = Call::current().where();
  Owned.released();
  ObjectTable &All = the<ObjectTable>();
  All.Released.push_back(All.ByHandle.at(Owned.Handle));
  for (; All.Released.size() > MostReleased; All.Released.pop_front())
    if (const std::shared_ptr<Object> Old = All.Released.front().lock();
        Old && !Old->References && All.ByHandle.contains(Old->Handle) &&
        All.ByHandle[Old->Handle] == Old)
      All.ByHandle.erase(Old->Handle);
  return true;
}

cl_int checkHandle(Kind Wanted, const void *Handle) {
  if (!Handle)
    return CL_SUCCESS;
  const Locked Lock;
  const KindFacts &Facts = factsOf(Wanted);
  const std::shared_ptr<Object> Known = findObject(Handle);
  if (Known && Known->Is == Wanted) {
    if (Known->isDead() && callName() != Facts.Releaser)
      explain(fault(Check::UseAfterRelease,
                    callName() + " is given a " + Facts.Type + " that has been released")
                  .note(Known->Created, "created here")
                  .note(*Known->Released, "released here; release it later, or retain it first"));
    return CL_SUCCESS;
  }
  const bool IsOther = Known && Known->References;
  if (!IsOther && mayBeHandle(Handle))
    return CL_SUCCESS;
  Finding Wrong =
      fault(Check::HandleType, callName() + " needs a " + Facts.Type + ", but is given " +
                                   (IsOther ? std::string("a ") + factsOf(Known->Is).Type
                                            : "something that is no OpenCL object"));
  explain(IsOther ? Wrong.note(Known->Created, "created here") : Wrong);
  return Facts.Error;
}

void expectStrangers() {
  the<ObjectTable>().HasStrangers = true;
  reportGap("uses of released handles, since the program can create objects through an extension");
}

void reportLeftovers(bool HasFailed) {
  std::map<uint64_t, std::pair<const Object *, size_t>> ByStack;
  for (const auto &[Handle, Each] : the<ObjectTable>().ByHandle)
    if (Each->References) {
      Each->left(HasFailed);
      auto &[Example, Count] = ByStack[Each->Created.hash()];
      Example = Each.get();
      ++Count;
    }
  for (const auto &[Example, Count] : std::views::values(ByStack))
    report(Finding(Check::Leak, Example->Created,
                   "the " + Example->noun() + " made here is never released; call " +
                       factsOf(Example->Is).Releaser)
               .minorIf(HasFailed || Count <= LargestFixedSet),
           Count);
}

} // namespace run::checker
