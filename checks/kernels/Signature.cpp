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
    Mine.Shape = Mine.Shape == Theirs.Shape ? Mine.Shape : api::ImageType::Unknown;
    Mine.Texels = Mine.Texels == Theirs.Texels ? Mine.Texels : api::Texel::Unknown;
    Mine.IsAllIndexed &= Theirs.IsAllIndexed;
    if (Formulas != Other.Formulas || Mine.Indexed != Theirs.Indexed) {
      Mine.Indexed.clear();
      Mine.IsAllIndexed = false;
    }
    if (!Theirs.Read)
      Mine.Read.reset();
    if (!Theirs.Written)
      Mine.Written.reset();
  }
}

} // namespace cllint::kernels
