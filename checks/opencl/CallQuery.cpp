#include "opencl/CallQuery.h"

#include "api/Images.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::opencl {
namespace {

constexpr ir::Type EnumType{.Is = ir::Type::Unsigned, .Size = 4};

} // namespace

Bits CallQuery::flags(const Call &In, Role Of) const {
  if (!In.has(Of) || In.find(Of)->Logical || !In.strayConstant(Of).empty())
    return {};
  const auto [Ones, Zeros] = V.knownBits(M.pick(In[Of]));
  return {Ones, Zeros};
}

const ir::Argument &CallQuery::described(const Call &In, Role Of) const {
  const ir::Argument &Here = *In.find(Of);
  if (!Here.Extent && Here.Form != ir::Argument::AddressOf)
    for (const auto &[Pointer, Given] : llvm::reverse(Stack.Passed))
      if (Pointer == M.pick(In[Of]) &&
          (Given->Extent ||
           (!Here.Pointee.Size && Given->Pointee.Size > 1 && !Given->Pointee.isAddress())))
        return *Given;
  return Here;
}

Value CallQuery::boundHandle(const Call &In) const {
  if (!In.has(Role::ArgumentValue))
    return Unknown;
  const ir::Type Ty = described(In, Role::ArgumentValue).Pointee;
  if (Ty.Is == ir::Type::Handle && baseOf(In[Role::ArgumentValue]))
    return entry(In[Role::ArgumentValue], 0, Ty);
  return disguisedHandle(In);
}

Value CallQuery::disguisedHandle(const Call &In) const {
  const Value Word =
      constant(In[Role::ArgumentSize]) == wordSize()
          ? M.settle(Host.stored(M.pick(In[Role::ArgumentValue]), {ir::Type::Pointer}))
          : Absent;
  bool IsHandle = false;
  V.forEachBase(Word, [&](Sym Base) { IsHandle |= kindOf(Base) != api::ObjectKind::None; });
  return IsHandle ? Word : Unknown;
}

void CallQuery::forEachMigrated(const Call &In, llvm::function_ref<void(Value)> Each) const {
  const int64_t Count = std::min(constant(In[Role::Count]).value_or(0), limits::ListedHandles);
  for (int64_t I = 0; I < Count && baseOf(In[Role::Migrated]); ++I)
    M.cases(
        [&] { Each(entry(In[Role::Migrated], I, {ir::Type::Handle, api::ObjectKind::Memory})); });
}

void CallQuery::forEachAwaited(const Call &In,
                               llvm::function_ref<void(int64_t, Value)> Each) const {
  const Value List = In[Role::WaitList];
  const int64_t Count = std::min(constant(In[Role::WaitCount]).value_or(0), limits::ListedHandles);
  for (int64_t I = 0; I < Count && baseOf(List); ++I)
    M.cases([&] { Each(I, entry(List, I, EventType)); });
}

Value CallQuery::sourceString(const Call &In, int64_t Index) const {
  const int64_t Stride = constant(In[Role::Stride]).value_or(wordSize());
  return Host.load(V.add(M.pick(In[Role::Sources]), Index * Stride), {ir::Type::Pointer});
}

Value CallQuery::sourceLength(const Call &In, int64_t Index) const {
  return !In.has(Role::Lengths) || isZero(In[Role::Lengths])
             ? V.constant(0)
             : entry(In[Role::Lengths], Index, sizeType());
}

std::array<Value, 3> CallQuery::dimensions(const Call &In) const {
  std::array<Value, 3> Found{};
  for (const auto &[Index, Given] :
       llvm::enumerate(std::array{Role::Width, Role::Height, Role::Depth})) {
    Value Each = In.has(Given) ? In[Given] : V.constant(1);
    if (In.has(Role::ImageRegion))
      Each = entry(In[Role::ImageRegion], Index, sizeType());
    else if (In.has(Role::ImageDescription))
      Each = entry(In[Role::ImageDescription], Index + 1, sizeType());
    // A dimension that an image does not have is 0 or 1 at its creation, and 1 in a region.
    Found[Index] = constant(Each) == 0 ? V.constant(1) : M.pick(Each);
  }
  return Found;
}

int64_t CallQuery::pixelSize(const Call &In) const {
  const auto Part = [&](int64_t Index) {
    return constant(entry(In[Role::ImageFormat], Index, EnumType)).value_or(0);
  };
  return In.has(Role::ImageFormat) ? api::pixelSize(Part(0), Part(1)) : 0;
}

Value CallQuery::imageBytes(const Call &In, int64_t PixelSize) const {
  std::array<Value, 3> Sides = dimensions(In);
  if (In.has(Role::ImageDescription)) {
    // The lengths that an image of this type does not have are ignored, whatever they are.
    const std::optional<int64_t> Type = constant(entry(In[Role::ImageDescription], 0, EnumType));
    Sides[1] = Type >= api::Image2D && Type <= api::Image2DArray ? Sides[1] : V.constant(1);
    Sides[2] = Type == api::Image3D ? Sides[2] : V.constant(1);
  }
  Value Bytes = PixelSize ? V.constant(PixelSize) : Unknown;
  for (const Value Side : Sides)
    Bytes = V.compute(ir::Operator::Multiply, Bytes, Side, sizeType());
  return Bytes;
}

Value CallQuery::pack(const std::array<Value, 3> &Coordinates) const {
  Value Packed = V.constant(0);
  for (const Value Each : Coordinates)
    Packed = V.add(Each, V.compute(ir::Operator::Multiply, Packed, V.constant(1 << 20), {}));
  return Packed;
}

Value CallQuery::extent(const Call &In) const {
  const bool IsImage =
      In.has(Role::ImageRegion) || In.has(Role::Width) || In.has(Role::ImageDescription);
  return IsImage ? pack(dimensions(In)) : In[Role::Size];
}

Value CallQuery::origin(const Call &In) const {
  const auto At = [&](int64_t Index) { return entry(In[Role::ImageOrigin], Index, sizeType()); };
  return In.has(Role::ImageOrigin) ? pack({At(0), At(1), At(2)}) : In[Role::Offset];
}

} // namespace cllint::opencl
