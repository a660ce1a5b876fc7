#include "opencl/Domain.h"

#include "opencl/Model.h"

namespace cllint::opencl {

Domain::Domain(Model &OpenCL)
    : CallQuery(OpenCL.M, OpenCL.Host, OpenCL.Stack), OpenCL(OpenCL), Facts(M.Facts) {}

void Domain::storeThrough(const Call &C, Role Pointer, Value New, ir::Type Ty) {
  if (const ir::Argument *Given = C.find(Pointer))
    M.cases(
        [&] { Host.store(M.pick(C[Pointer]), New, Ty, Given->Spelling, [&] { return C.Where; }); });
}

} // namespace cllint::opencl
