// Runs of the kernel compiler, which are counted.
#include "Counters.h"
#include "Layer.h"

namespace strict {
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

} // namespace strict
