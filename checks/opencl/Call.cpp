#include "opencl/Call.h"

#include "ir/Inspect.h"

namespace cllint::opencl {

Value Call::operator[](Role Wanted) const {
  const ir::Argument *Found = find(Wanted);
  return Found ? Arguments[Found - Code.Arguments.data()] : Unknown;
}

llvm::StringRef Call::spelling(Role Of) const { return has(Of) ? M.text(find(Of)->Spelling) : ""; }

bool Call::isLiteral(Role Of) const {
  const ir::Operand::Category Is = ir::argument(Code, Of).Is;
  return Is == ir::Operand::Constant || Is == ir::Operand::String;
}

llvm::StringRef Call::strayConstant(Role In) const {
  if (const ir::Argument *Flags = find(In))
    for (const ir::TextId Name : Flags->Constants)
      if (api::familyOf(M.text(Name)) != api::familyOf(In))
        return M.text(Name);
  return "";
}

CallId CallLog::add(const ir::Instruction &Code, SiteId Where) {
  Records.push_back({next(), Where, &Code, M.Now.Mode, Host.world()});
  return Records.back().Id;
}

} // namespace cllint::opencl
