#include "kernels/Signature.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::kernels {

void Signature::intersect(const Signature &Other) {
  MostParameters = std::max(MostParameters, Other.MostParameters);
  Parameters.resize(std::min(Parameters.size(), Other.Parameters.size()));
  if (RequiredGroup != Other.RequiredGroup)
    RequiredGroup.reset();
  for (const auto &[Mine, Theirs] : llvm::zip(Parameters, Other.Parameters)) {
    Mine.Is = Mine.Is == Theirs.Is ? Mine.Is : Parameter::Unknown;
    Mine.Size = Mine.Size == Theirs.Size ? Mine.Size : 0;
    Mine.Holds = Mine.Holds == Theirs.Holds ? Mine.Holds : Parameter::Unclear;
    Mine.MayRead |= Theirs.MayRead;
    Mine.MayWrite |= Theirs.MayWrite;
    Mine.ReadsFirst &= Theirs.ReadsFirst;
    if (!Theirs.Read)
      Mine.Read.reset();
    if (!Theirs.Written)
      Mine.Written.reset();
  }
}

} // namespace cllint::kernels
