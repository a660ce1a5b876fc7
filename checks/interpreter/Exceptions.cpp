#include "interpreter/Exceptions.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::interpreter {

/// Objects that only the bindings own look after themselves.
bool Exceptions::isAnythingAtStake() const {
  const auto Is = [&](Guard Where) { return M.G.meet(Where, M.Now.Condition); };
  return llvm::any_of(OpenCL.Mappings.all(),
                      [&](const auto &Each) { return Is(OpenCL.Mappings.whereOpen(Each.Id)); }) ||
         llvm::any_of(OpenCL.Objects.all(), [&](const opencl::Object &Each) {
           const opencl::Ownership Owner = OpenCL.References.of(Each);
           return Is(Owner.Released) || (Owner.IsRaw && Is(OpenCL.References.whereHeld(Each.Id)));
         });
}

bool Exceptions::start(const Frame &In, const ir::Instruction &Throw) {
  if (Throw.Operands[0].Is != ir::Operand::String)
    return mode().thrownAt();
  // What nothing catches ends the process, perhaps with no destructor run.
  const bool MayBeCaught =
      OpenCL.Stack.From != Start::Program ||
      llvm::any_of(R.Stack, [](const Frame *F) { return F->Flow.HasHandlers; });
  if (!MayBeCaught || Report.isMuted() || !seeksLosses() || !isAnythingAtStake())
    return false;
  const SiteId Here = site(In, Throw.Where);
  Types[Here] = M.text(Throw.Operands[0].Index);
  M.Now.Mode = mode().afterThrow(Here);
  return true;
}

Value Exceptions::match(const ir::Instruction &Handler) {
  return V.constant(Types.lookup(mode().thrownAt()).contains(M.text(Handler.Operands[0].Index)));
}

} // namespace cllint::interpreter
