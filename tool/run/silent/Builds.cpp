// Runs of the kernel compiler, which are counted.
#include "silent/Counters.h"
#include "silent/Hooks.h"

namespace run::silent {
namespace {

template <auto Entry, typename... Params> cl_int build(Params... Args) {
  const cl_int Status = (Driver.*Entry)(Args...);
  if (Status == CL_SUCCESS)
    ++Totals.ProgramsBuilt;
  return Status;
}

} // namespace

void hookBuilds(Dispatch &Table) {
  Table.clBuildProgram = build<&Dispatch::clBuildProgram>;
  Table.clCompileProgram = build<&Dispatch::clCompileProgram>;
}

} // namespace run::silent
