// Kernel launches.
#include "checker/Hooks.h"
#include "checker/Kernel.h"
#include "checker/Probe.h"
#include "checker/SvmBlock.h"

namespace run::checker {
namespace {

/// Gives the launch its uses, and returns for each the index of its argument.
std::vector<size_t> useArguments(Submission &Own, const Kernel &Launched) {
  Own.checkContext(Launched);
  std::vector<size_t> Indexes;
  for (size_t Index = 0; Index < Launched.Parameters.size(); ++Index) {
    const Parameter &Each = Launched.Parameters[Index];
    if (const Object *Given = Each.Buffer ? Each.Buffer.get() : Each.Allocation.get();
        Given && Given->isDead()) {
      explain(fault(Check::StaleKernelArg,
                    Launched.argument(Index) + " has been released since it was set; set it again")
                  .note(Given->Created, "created here")
                  .note(*Given->Released, "released here"));
      continue;
    }
    if (const std::shared_ptr<SvmBlock> Block = Each.Block.lock())
      Block->useInKernel(Own.command());
    if (!Each.Buffer)
      continue;
    Own.uses(Each.Buffer,
             Each.IsConst || (Each.Buffer->Flags & CL_MEM_READ_ONLY) ? Use::Input : Use::Argument,
             Each.Buffer->part({}));
    Indexes.push_back(Index);
  }
  SvmBlock::openAll(Own.command());
  return Indexes;
}

using Samples = std::vector<std::pair<std::shared_ptr<SvmBlock>, std::vector<std::byte>>>;

Samples sampleBlocks(const Kernel &Launched) {
  Samples Taken;
  for (const Parameter &Each : Launched.Parameters)
    if (const std::shared_ptr<SvmBlock> Block = Each.IsConst ? nullptr : Each.Block.lock())
      if (std::vector<std::byte> Sample = Block->sample(); !Sample.empty())
        Taken.emplace_back(Block, std::move(Sample));
  return Taken;
}

template <auto Entry, typename... Rest>
cl_int launch(cl_command_queue On, cl_kernel Handle, Rest... Args) {
  Submission Own(requestOf(CL_FALSE, On, Args...));
  std::shared_ptr<Kernel> Launched;
  std::vector<size_t> Indexes;
  std::vector<Probe> Probes;
  Samples Shared;
  {
    const Locked Lock;
    Launched = find<Kernel>(Handle);
    if (Launched)
      Indexes = useArguments(Own, *Launched);
    if (Launched && isTimeToProbe(Launched->Name)) {
      Shared = sampleBlocks(*Launched);
      for (size_t At = 0; At < Indexes.size(); ++At)
        if (!Launched->Parameters[Indexes[At]].IsConst &&
            Probe::isWorthwhile(Own.memory()[At], Own.memory()))
          Probes.emplace_back(Own.memory()[At]);
    }
    if ((!Probes.empty() || !Shared.empty()) && !Own.hurry())
      Probes.clear();
  }
  const cl_int Status = Own.enqueue([&](cl_event *Event) {
    for (Probe &Each : Probes)
      Each.before(Own.request());
    return forwardTo<Entry>(On, Handle, Args...)(Event);
  });
  if (Status != CL_SUCCESS)
    return Status;
  if (Own.hasEnded())
    for (Probe &Each : Probes)
      Each.after(Own.request());

  const Locked Lock;
  for (size_t At = 0; At < Indexes.size(); ++At)
    if (const auto &[Buffer, How] = Own.memory()[At];
        (Buffer->Flags & CL_MEM_READ_ONLY) && !How.Writes.Bytes.empty())
      report(fault(Check::KernelAccessFlags,
                   "the kernel writes " + Launched->argument(Indexes[At]) +
                       ", which is CL_MEM_READ_ONLY; create it CL_MEM_READ_WRITE")
                 .note(Buffer->Created, "created here"));
  for (const auto &[Block, Before] : Shared)
    if (Own.hasEnded())
      Block->compare(Before);
  Own.commit();
  return Status;
}

template <typename... Params> cl_int launchNative(Params... Args) {
  {
    const Locked Lock;
    loseSight("runs a native kernel");
  }
  return enqueuePlain<&Dispatch::clEnqueueNativeKernel>(Args...);
}

} // namespace

void hookLaunches(Dispatch &Table) {
  Table.clEnqueueNDRangeKernel = launch<&Dispatch::clEnqueueNDRangeKernel>;
  Table.clEnqueueTask = launch<&Dispatch::clEnqueueTask>;
  Table.clEnqueueNativeKernel = launchNative;
}

} // namespace run::checker
