#include "opencl/CallQuery.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::opencl {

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

bool CallQuery::isListed(Value Count, Value List) const {
  const std::optional<int64_t> Length = constant(Count);
  return Length && *Length <= limits::ListedHandles && (!*Length || baseOf(List));
}

void CallQuery::forEachListed(const Call &In, llvm::function_ref<void(Value)> Each) const {
  const int64_t Count = std::min(constant(In[Role::Count]).value_or(0), limits::ListedHandles);
  for (int64_t I = 0; I < Count && baseOf(In[Role::MemoryList]); ++I)
    M.cases(
        [&] { Each(entry(In[Role::MemoryList], I, {ir::Type::Handle, api::ObjectKind::Memory})); });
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

} // namespace cllint::opencl
