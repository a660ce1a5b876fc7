// Questions about sizes and ranges of bytes.
#include "engine/model/State.h"

#include "api/Images.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::engine {

using api::Role;

Value State::times(Value A, int64_t Factor) const {
  return V.compute(ir::Operator::Multiply, M.pick(A), V.constant(Factor), {});
}

bool State::exceeds(Value A, Value B) const {
  A = M.pick(A);
  B = M.pick(B);
  if (!V.isTerm(A) || !V.isTerm(B))
    return false;
  // `4 * n` exceeds `n`; `n + m` need not, since `m` may be an offset that is always 0.
  const Value Excess = V.subtract(A, B);
  const auto Scales = [&](const Values::Part &More) {
    return More.Amount > 0 && llvm::any_of(V.parts(B), [&](const Values::Part &Less) {
             return Less.Id == More.Id && Less.Amount > 0;
           });
  };
  if (!V.parts(Excess).empty() && V.constantPart(Excess) >= 0 &&
      llvm::all_of(V.parts(Excess), Scales))
    return true;
  return V.asConstant(Excess) ? V.constantPart(Excess) > 0 : !V.isGuess(Excess) && isLess(B, A);
}

bool State::isAtLeast(Value A, Value B) const {
  const Value Excess = V.subtract(M.pick(A), M.pick(B));
  const auto Adds = [](const Values::Part &P) { return P.Amount > 0; };
  return V.isTerm(Excess) && V.constantPart(Excess) >= 0 && llvm::all_of(V.parts(Excess), Adds);
}

bool State::overlap(Value Start, Value Bytes, Value OtherStart, Value OtherBytes) const {
  const auto Inside = [&](Value At, Value From, Value Length) {
    return isAtLeast(At, From) &&
           (M.pick(At) == M.pick(From) || exceeds(Length, V.subtract(M.pick(At), M.pick(From))));
  };
  return constant(Bytes) != 0 && constant(OtherBytes) != 0 &&
         (Inside(Start, OtherStart, OtherBytes) || Inside(OtherStart, Start, Bytes));
}

bool State::countsElements(Value Size, const ir::Argument *Written, int64_t ElementSize) const {
  Size = M.pick(Size);
  if (ElementSize <= 1 || !V.isTerm(Size))
    return false;
  if (V.asConstant(Size))
    return Written && Written->Form == ir::Argument::Unscaled && V.asConstant(Size) != ElementSize;
  return V.stride(Size) % ElementSize != 0;
}

Value State::room(Value Pointer) const {
  Pointer = M.pick(Pointer);
  const Sym Base = V.baseOf(Pointer);
  const Region *Storage = Host.findRegion(Base);
  if (!Storage || !V.symbol(Base).isPlace() || M.pick(Storage->Size) <= Unknown)
    return Unknown;
  return V.subtract(M.pick(Storage->Size), V.offsetOf(Pointer));
}

bool State::isWholeVariable(Value Pointer, Value Bytes) const {
  return isZero(offsetOf(Pointer)) && areEqual(room(Pointer), Bytes);
}

const ir::Argument &State::described(const Call &In, Role Of) const {
  const ir::Argument &Here = *In.find(Of);
  if (!Here.Extent && Here.Form != ir::Argument::AddressOf)
    for (const auto &[Pointer, Given] : llvm::reverse(Passed))
      if (Pointer == M.pick(In[Of]) &&
          (Given->Extent ||
           (!Here.Pointee.Size && Given->Pointee.Size > 1 && !Given->Pointee.isAddress())))
        return *Given;
  return Here;
}

bool State::cutsScalar(Value Pointer, int64_t Bytes) const {
  return Host.cutsScalar(M.pick(Pointer), Bytes);
}

std::array<Value, 3> State::dimensions(const Call &In) const {
  constexpr ir::Type Length{ir::Type::Unsigned};
  std::array<Value, 3> Found{};
  for (const auto &[Index, Given] :
       llvm::enumerate(std::array{Role::Width, Role::Height, Role::Depth})) {
    Value Each = In.has(Given) ? In[Given] : V.constant(1);
    if (In.has(Role::ImageRegion))
      Each = entry(In[Role::ImageRegion], Index, Length);
    else if (In.has(Role::ImageDescription))
      Each = entry(In[Role::ImageDescription], Index + 1, Length);
    // A dimension that an image does not have is 0 or 1 at its creation, and 1 in a region.
    Found[Index] = constant(Each) == 0 ? V.constant(1) : M.pick(Each);
  }
  return Found;
}

int64_t State::pixelSize(const Call &In) const {
  const auto Part = [&](int64_t Index) {
    return constant(entry(In[Role::ImageFormat], Index, {.Is = ir::Type::Unsigned, .Size = 4}))
        .value_or(0);
  };
  return In.has(Role::ImageFormat) ? api::pixelSize(Part(0), Part(1)) : 0;
}

Value State::imageBytes(const Call &In, int64_t PixelSize) const {
  std::array<Value, 3> Sides = dimensions(In);
  if (In.has(Role::ImageDescription)) {
    // The lengths that an image of this type does not have are ignored, whatever they are.
    const std::optional<int64_t> Type =
        constant(entry(In[Role::ImageDescription], 0, {.Is = ir::Type::Unsigned, .Size = 4}));
    Sides[1] = Type >= api::Image2D && Type <= api::Image2DArray ? Sides[1] : V.constant(1);
    Sides[2] = Type == api::Image3D ? Sides[2] : V.constant(1);
  }
  Value Bytes = PixelSize ? V.constant(PixelSize) : Unknown;
  for (const Value Side : Sides)
    Bytes = V.compute(ir::Operator::Multiply, Bytes, Side, {ir::Type::Unsigned});
  return Bytes;
}

std::string State::bytes(Value Size, llvm::StringRef Otherwise) const {
  const std::optional<int64_t> Number = constant(Size);
  return Number ? std::to_string(*Number) + (*Number == 1 ? " byte" : " bytes") : Otherwise.str();
}

} // namespace cllint::engine
