#include "interpreter/Instructions.h"

#include "assumptions/Intent.h"
#include "ir/Inspect.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::interpreter {

using ir::Opcode;
using ir::Operand;
using ir::Operator;

Sym Instructions::local(const Frame &In, uint32_t Index) {
  std::vector<Sym> &Symbols = Locals[In.Index];
  Symbols.resize(In.F.Locals.size());
  if (!Symbols[Index]) {
    Symbols[Index] = Host.addPlace(Symbol::Local);
    const ir::Local &Declared = In.F.Locals[Index];
    Region &Storage = Host.region(Symbols[Index]);
    Storage.Size = Declared.Size ? V.constant(Declared.Size) : Unknown;
    Storage.Name = Declared.Name;
    Storage.Members = Declared.Members;
    Storage.Frame = &In.F;
    Storage.IsHandle = Declared.Ty.Is == ir::Type::Handle;
  }
  return Symbols[Index];
}

void Instructions::endLocals(const Frame &In) {
  for (const Sym Each : Locals[In.Index])
    if (Each)
      Host.end(Each);
}

void Instructions::abandonLocals(const Frame &In) {
  for (const auto &[Declared, Each] : llvm::zip(In.F.Locals, Locals[In.Index])) {
    // The destructors of temporaries are not worked out.
    if (Each && !Declared.Name && Host.region(Each).HoldsTracked)
      Host.escape(V.of(Each), Escape::Shared);
    if (Each)
      Host.end(Each);
  }
}

Value Instructions::evaluate(const Frame &In, Operand Op) {
  const auto At = [&](Sym Base) { return V.term(Op.Offset, Values::Part{Base, 1}); };
  switch (Op.Is) {
  case Operand::Unknown:
    return Unknown;
  case Operand::Constant:
    return V.constant(Op.Offset);
  case Operand::Register: {
    const Value Held = Op.Index < In.Current->size() ? (*In.Current)[Op.Index] : Unknown;
    return Op.Offset ? V.add(M.settle(Held), Op.Offset) : Held;
  }
  case Operand::Local:
    return At(local(In, Op.Index));
  case Operand::Global:
    return At(Host.named(Symbol::Global, Op.Index));
  case Operand::Function:
    return At(Host.named(Symbol::Function, Op.Index));
  case Operand::String:
    return At(Host.named(Symbol::Literal, Op.Index));
  case Operand::Class:
    return At(Host.named(Symbol::Class, Op.Index));
  }
  return Unknown;
}

void Instructions::access(const Frame &In, const ir::Instruction &I, HostAccess::Kind How,
                          Value Address, Value Bytes) {
  if (!OpenCL.Contents.isWatched(Address))
    return;
  const HostAccess Access{How, Address, Bytes, site(In, I.Where), M.text(I.Spelling)};
  Looping.noteAccess(In, Access, AllCases);
  OpenCL.Contents.access(Access);
}

void Instructions::learn(ir::TextId Field, Value Handle) {
  if (!Field)
    return;
  if (const auto Agreed = Program.Fields.find(Field); Agreed != Program.Fields.end())
    OpenCL.Objects.learn(Handle, Field, Agreed->second);
  const bool IsCopied = Program.Shared.Copied.contains(Field),
             IsRetained = Program.Shared.Retained.contains(Field);
  const opencl::Object *Read =
      (IsCopied || IsRetained) && V.isTerm(Handle) ? OpenCL.Objects.edit(Handle) : nullptr;
  if (!Read || Read->MadeAt)
    return;
  if (IsCopied)
    OpenCL.Objects.noteOtherName(*Read);
  if (IsRetained)
    OpenCL.References.takeAsRetained(Read->Id);
}

Value Instructions::compute(const Frame &In, const ir::Instruction &I, Value Left, Value Right) {
  // On the normal paths a status stays undecided until it is tested; on a failed path it is known.
  const auto Decided = [&](Value Side) { return mode().isNormal() ? Side : M.settle(Side); };
  const Value A = Decided(Left), B = Decided(Right);
  if (I.Op >= Operator::Equal && I.Op != Operator::Opaque)
    Looping.noteComparison(I, A, B);
  const Value Result = V.compute(I.Op, A, B, I.Ty, I.OpaqueKind);
  if ((I.Op == Operator::Equal || I.Op == Operator::NotEqual) && V.asOutcome(Right) &&
      !ir::isUsed(*In.Running, I))
    OpenCL.Statuses.waste(Right, [&] { return site(In, I.Where); });
  OpenCL.Statuses.compute(
      I, Left, Right, Result, [&] { return site(In, I.Where); },
      [&] {
        return I.Op == Operator::NotEqual || !assumptions::onlyPicksOut(In.F, *In.Running, I);
      });
  return Result;
}

Value Instructions::index(const ir::Instruction &I, llvm::ArrayRef<Value> Operands) {
  OpenCL.Statuses.handOn(Operands[1]);
  // An index that was lost still lies within the same storage.
  const auto Number = [&](Value Given) {
    return V.transform(M.settle(Given), [&](Value Each) {
      return V.isTerm(Each) && !V.baseOf(Each) ? Each : V.fresh(Symbol::Guess, {});
    });
  };
  const Value Index =
      I.ArrayLength ? V.bounded(Number(Operands[1]), I.ArrayLength) : Number(Operands[1]);
  const Value Bytes = V.compute(Operator::Multiply, Index, Number(Operands[2]), {});
  return V.add(M.settle(Operands[0]), Number(Bytes));
}

/// What an undeclared function returns is known to be a pointer or a handle once it is kept as one.
Value Instructions::asAddress(Value Given, ir::Type Ty) {
  const Sym Id = V.isTerm(Given) && V.parts(Given).size() == 1 ? V.parts(Given).front().Id : NoSym;
  if (!Id || Given != V.of(Id) || V.symbol(Id).IsAddress || V.symbol(Id).Is != Symbol::Result)
    return Given;
  const Value Pointer = V.fresh(Symbol::Result, Ty, V.symbol(Id).Origin);
  Host.expose(V.baseOf(Pointer));
  return Pointer;
}

/// A function that is not passed its object either makes it, or looks it up in a way that is not
/// followed.
Value Instructions::receiver(Value Found) {
  if (V.asConstant(Found))
    return Found;
  R.Driven->Awaited = ir::NoIndex;
  if (V.symbol(V.baseOf(Found)).isPlace())
    R.Driven->Address = Found;
  return R.Driven->Address;
}

void Instructions::store(const Frame &In, const ir::Instruction &I, Value Address, Value New) {
  const auto Here = [&] { return site(In, I.Where); };
  if (R.Driven && R.Stack.size() == 1 &&
      I.Operands[0] == Operand{Operand::Local, R.Driven->Awaited})
    New = receiver(New);
  if (I.Ty.isAddress())
    New = asAddress(New, I.Ty);
  access(In, I, HostAccess::Write, Address, V.constant(I.Ty.Size));
  Host.store(Address, New, I.Ty, I.Spelling, Here);
  if (I.Field && !V.asConstant(New) && mode().isNormal())
    OpenCL.Checks.raise<&opencl::Check::onFieldStore>(I.Field, Here());
  const Operand To = I.Operands[0];
  if (To == Operand{Operand::Local, In.F.Result} && I.Operands[1].Is == Operand::Register &&
      !I.Ty.isAddress() && reachOf(In.Index).CallsOpenCL)
    if (const std::optional<int64_t> Result =
            V.asConstant(V.transform(M.settle(New), std::identity())))
      OpenCL.Checks.raise<&opencl::Check::onResult>(*Result, Here);
  if (V.isTerm(New))
    return;
  const bool Whole = To.Is == Operand::Local && In.F.Locals[To.Index].Size == I.Ty.Size;
  OpenCL.Statuses.store(I, New, Whole ? In.F.Locals[To.Index].Name : 0,
                        V.symbol(V.baseOf(Address)).Is != Symbol::Local, Here);
  if (Whole && To.Index == In.F.Result)
    OpenCL.Statuses.giveBack(New, Here);
}

void Instructions::copy(const Frame &In, const ir::Instruction &I, Value To, Value From,
                        Value Bytes) {
  if (I.From == ir::Origin::Direct)
    access(In, I, HostAccess::Read, From, Bytes);
  access(In, I, HostAccess::Write, To, Bytes);
  const bool HasText = V.symbol(V.baseOf(From)).Is == Symbol::Literal || Host.text(From);
  const Value Text = HasText ? R.Texts.execute(ir::TextStep::Cut, {From, Bytes}) : Absent;
  Host.copy(To, From, Bytes, [&] { return site(In, I.Where); });
  if (HasText)
    R.Texts.execute(ir::TextStep::Put, {To, Text});
}

void Instructions::end(const Frame &In, const ir::Instruction &I, Value Address,
                       HostEnd::Kind How) {
  const Sym Base = V.baseOf(Address);
  // An implicit free of anything but a heap block is an object that has moved.
  const bool Moves =
      I.Does == Opcode::Free && I.From == ir::Origin::Implicit && V.symbol(Base).Is != Symbol::Heap;
  // The destructors of main's variables run in the block that returns.
  const bool Exits =
      In.F.IsMain &&
      (I.Does == Opcode::End ? I.Operands.empty() : I.From == ir::Origin::Implicit && In.returns());
  if (OpenCL.Contents.isWatched(Address) && !Moves && !Exits)
    OpenCL.Contents.endStorage(
        {How, Address, site(In, I.Where),
         M.text(How == HostEnd::Freed ? I.Spelling : Host.region(Base).Name)});
  Host.end(Base);
}

void Instructions::endScope(const Frame &In, const ir::Instruction &I) {
  // The rest of a frame is cleared once, when its paths have been merged.
  if (I.Operands.empty())
    for (const auto &[Index, Each] : llvm::enumerate(Locals[In.Index]))
      if (Each && Index != In.F.Result &&
          (Host.region(Each).Watched || (Host.region(Each).HoldsTracked && seeksLosses())))
        end(In, I, V.of(Each), HostEnd::OutOfScope);
  for (const Operand Each : I.Operands)
    if (Each.Is == Operand::Local)
      end(In, I, V.of(local(In, Each.Index)), HostEnd::OutOfScope);
}

Value Instructions::allocate(const Frame &In, const ir::Instruction &I, Value Bytes,
                             Value Existing) {
  if (I.Spelling)
    M.cases([&] {
      if (const Value Old = M.pick(Existing); OpenCL.Contents.isWatched(Old))
        OpenCL.Contents.endStorage({HostEnd::Freed, Old, site(In, I.Where), M.text(I.Spelling)});
    });
  return M.evaluate([&] {
    // A block that grows keeps its place, and so all that is known of its contents.
    const Value Old = M.pick(Existing);
    if (const Sym Base = V.baseOf(Old)) {
      Host.region(Base).Size = Unknown;
      return Old;
    }
    const Sym New = Host.addPlace(Symbol::Heap);
    Host.region(New).Size = M.settle(Bytes);
    return V.of(New);
  });
}

/// For the instructions whose first operand is an address, here one alternative of it.
Value Instructions::executeAt(const Frame &In, const ir::Instruction &I, Value Address,
                              llvm::ArrayRef<Value> Operands) {
  if (I.Does == Opcode::Load) {
    // A callback runs when the program is under way, and has built the statics that it uses itself.
    if (I.From == ir::Origin::Implicit && OpenCL.Stack.Callback &&
        !Program.Uses.runsOnlyInCallbacks(In.F))
      return V.constant(1);
    access(In, I, HostAccess::Read, Address, V.constant(I.Ty.Size));
    const Value Loaded = Host.load(Address, I.Ty);
    learn(I.Field, Loaded);
    return Loaded;
  }
  if (I.Does == Opcode::Store) {
    store(In, I, Address, Operands[1]);
  } else if (I.Does == Opcode::Copy) {
    const Value From = M.pick(Operands[1]);
    copy(In, I, Address, From, M.pick(Operands[2]));
  } else if (I.Does == Opcode::Free) {
    end(In, I, Address, HostEnd::Freed);
  } else {
    const Value Bytes = M.pick(Operands[1]);
    if (V.range(Bytes).High > 0)
      access(In, I, I.Does == Opcode::Read ? HostAccess::Read : HostAccess::Write, Address, Bytes);
    if (I.Does == Opcode::Zero)
      Host.zero(Address, Bytes);
    else if (I.Does == Opcode::Write)
      Host.overwrite(Address, Bytes);
  }
  return Absent;
}

Value Instructions::execute(const Frame &In, const ir::Instruction &I,
                            llvm::ArrayRef<Value> Operands) {
  AllCases = M.Now.Condition;
  switch (I.Does) {
  case Opcode::Load:
  case Opcode::Store:
    // Most addresses have no alternatives, and need no cases.
    if (V.isTerm(Operands[0]))
      return executeAt(In, I, Operands[0], Operands);
    [[fallthrough]];
  case Opcode::Copy:
  case Opcode::Read:
  case Opcode::Write:
  case Opcode::Zero:
  case Opcode::Free:
    return M.evaluate([&] { return executeAt(In, I, M.pick(Operands[0]), Operands); });
  case Opcode::Compute:
    return compute(In, I, Operands[0], Operands[1]);
  case Opcode::Convert:
    return V.transform(Operands[0], [&](Value Each) {
      const std::optional<int64_t> Number = V.asConstant(Each);
      return Number ? V.constant(ir::wrap(*Number, I.Ty)) : Each;
    });
  case Opcode::Index:
    return index(I, Operands);
  case Opcode::Select:
    OpenCL.Statuses.handOn(Operands[0]);
    return V.select(V.truth(M.settle(Operands[0])), Operands[1], Operands[2]);
  case Opcode::Allocate:
    return allocate(In, I, Operands[0], Operands[1]);
  case Opcode::Text:
    return R.Texts.execute(I.Step, Operands);
  case Opcode::Success:
    return OpenCL.Statuses.value(opencl::CallLog::WrittenSuccess);
  case Opcode::Discard:
    OpenCL.Statuses.handOn(Operands[0]);
    return Absent;
  case Opcode::Share:
    Host.escape(Operands[0], Escape::Shared, Operands[1]);
    return Absent;
  case Opcode::End:
    endScope(In, I);
    return Absent;
  case Opcode::IsKnown:
    return V.constant(
        llvm::all_of(V.alternatives(M.settle(Operands[0])), [&](const Alternative &A) {
          const std::optional<int64_t> Number = V.asConstant(A.Is);
          return Number >= 0 && Number <= limits::ListedHandles;
        }));
  case Opcode::Throw:
  case Opcode::Catches:
  case Opcode::Call:
  case Opcode::Dispatch:
  case Opcode::Api:
  case Opcode::Done:
    break;
  }
  CL_LINT_ASSERT(false, "the interpreter itself deals with calls, exceptions and statements");
  return Unknown;
}

} // namespace cllint::interpreter
