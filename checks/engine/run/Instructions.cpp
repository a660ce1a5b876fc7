// The instructions that neither call nor branch.
#include "engine/run/Interpreter.h"

#include "ir/Branches.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::engine {

using ir::Opcode;
using ir::Operand;
using ir::Operator;

Sym Interpreter::local(const Frame &In, uint32_t Index) {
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

Value Interpreter::evaluate(const Frame &In, Operand Op) {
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

void Interpreter::access(const Frame &In, const ir::Instruction &I, HostAccess::Kind How,
                         Value Address, Value Bytes) {
  if (!OpenCL.watches(Address))
    return;
  const HostAccess Access{How, Address, Bytes, site(In, I.Where), M.text(I.Spelling)};
  projectToLast(In, Access);
  OpenCL.access(Access);
}

void Interpreter::learn(ir::TextId Field, Value Handle) {
  if (const auto Agreed = Field ? Known.Fields.find(Field) : Known.Fields.end();
      Agreed != Known.Fields.end())
    OpenCL.learn(Handle, Field, Agreed->second);
}

Value Interpreter::compute(const ir::Instruction &I, Value Left, Value Right) {
  if (M.Now.Failed) {
    Left = M.settle(Left);
    Right = M.settle(Right);
  }
  if (I.Op >= Operator::Equal && I.Op != Operator::Opaque && V.isTerm(Left) && V.isTerm(Right) &&
      V.parts(Left) == V.parts(Right)) {
    const auto [Low, High] = std::minmax({V.constantPart(Left), V.constantPart(Right)});
    // A comparison of a comparison, as in `!(a == b)`, says nothing new.
    if (const uint64_t Distance = static_cast<uint64_t>(High) - Low; Distance > 1 || !LastDistance)
      LastDistance = Distance;
  }
  if (Report.Muted && (I.Op == Operator::Less || I.Op == Operator::LessEqual))
    LastSlack = V.isTerm(Left) && V.isTerm(Right)
                    ? V.add(V.subtract(Right, Left), -(I.Op == Operator::Less))
                    : Absent;
  return V.compute(I.Op, Left, Right, I.Ty, I.Amount);
}

void Interpreter::store(Frame &In, const ir::Instruction &I, Value Address, Value New) {
  const auto Here = [&] { return site(In, I.Where); };
  access(In, I, HostAccess::Write, Address, V.constant(I.Ty.Size));
  Host.store(Address, New, I.Ty, I.Spelling, Here);
  if (I.Field && !V.asConstant(New) && !M.Now.Failed)
    OpenCL.Replaced.try_emplace(I.Field, Here());
  const Operand To = I.Operands[0];
  if (V.isTerm(New))
    return;
  const bool Whole = To.Is == Operand::Local && In.F.Locals[To.Index].Size == I.Ty.Size;
  OpenCL.Status.store(I, New, Whole ? In.F.Locals[To.Index].Name : 0,
                      V.symbol(V.baseOf(Address)).Is != Symbol::Local, Here);
  if (Whole && To.Index == In.F.Result)
    OpenCL.Status.giveBack(New, Here);
}

/// What main's own variables hold, outside any loop, was made once and lasts to the end.
bool Interpreter::isExiting(const Frame &In, const ir::Instruction &I) const {
  return In.F.IsMain && !In.Loop &&
         (I.Does == Opcode::End || (I.Does == Opcode::Free && I.From == ir::Origin::Implicit));
}

void Interpreter::end(const Frame &In, const ir::Instruction &I, Value Address, HostEnd::Kind How) {
  const Sym Base = V.baseOf(Address);
  // An implicit free of anything but a heap block is an object that has moved.
  const bool Moves =
      I.Does == Opcode::Free && I.From == ir::Origin::Implicit && V.symbol(Base).Is != Symbol::Heap;
  // The destructors of main's variables run in the block that returns.
  const bool Exits =
      In.F.IsMain &&
      (I.Does == Opcode::End ? I.Operands.empty() : I.From == ir::Origin::Implicit && In.returns());
  if (OpenCL.watches(Address) && !Moves && !Exits)
    OpenCL.endStorage({How, Address, site(In, I.Where),
                       M.text(How == HostEnd::Freed ? I.Spelling : Host.region(Base).Name)});
  Host.end(Base);
}

Value Interpreter::allocate(Value Bytes, Value Existing) {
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

Value Interpreter::execute(Frame &In, const ir::Instruction &I, llvm::ArrayRef<Value> Operands) {
  const auto Here = [&] { return site(In, I.Where); };
  AllCases = M.Now.Condition;
  // Most addresses have no alternatives, and need no cases.
  const auto Through = [&](llvm::function_ref<Value(Value)> Body) {
    return V.isTerm(Operands[0]) && (I.Does == Opcode::Load || I.Does == Opcode::Store)
               ? Body(Operands[0])
               : M.evaluate([&] { return Body(M.pick(Operands[0])); });
  };
  switch (I.Does) {
  case Opcode::Load:
    return Through([&](Value Address) {
      access(In, I, HostAccess::Read, Address, V.constant(I.Ty.Size));
      const Value Loaded = Host.load(Address, I.Ty);
      learn(I.Field, Loaded);
      return Loaded;
    });
  case Opcode::Store:
    return Through([&](Value Address) {
      store(In, I, Address, Operands[1]);
      return Absent;
    });
  case Opcode::Compute: {
    const Value Result = compute(I, Operands[0], Operands[1]);
    if (M.Now.Failed)
      OpenCL.Status.computeAfterFailure(I, Operands[0], Operands[1], Here);
    else
      OpenCL.Status.compute(I, Operands[0], Operands[1], Result, Here, [&] {
        return I.Op == Operator::NotEqual || !ir::onlyPicksOut(In.F, *In.Running, I);
      });
    return Result;
  }
  case Opcode::Text:
    return Texts.execute(static_cast<ir::TextStep>(I.Amount), Operands);
  case Opcode::Success:
    return OpenCL.Status.of(Statuses::NoCall);
  case Opcode::Discard:
    OpenCL.Status.handOn(Operands[0]);
    return Absent;
  case Opcode::Convert:
    return V.transform(Operands[0], [&](Value Each) {
      const std::optional<int64_t> Number = V.asConstant(Each);
      return Number ? V.constant(ir::wrap(*Number, I.Ty)) : Each;
    });
  case Opcode::Index: {
    OpenCL.Status.handOn(Operands[1]);
    // An index that was lost still lies within the same storage.
    const auto Number = [&](Value Given) {
      return V.transform(M.settle(Given), [&](Value Each) {
        return V.isTerm(Each) && !V.baseOf(Each) ? Each : V.fresh(Symbol::Guess, {});
      });
    };
    const Value Index = I.Amount ? V.bounded(Number(Operands[1]), I.Amount) : Number(Operands[1]);
    const Value Bytes = V.compute(Operator::Multiply, Index, Number(Operands[2]), {});
    return V.add(M.settle(Operands[0]), Number(Bytes));
  }
  case Opcode::Select:
    OpenCL.Status.handOn(Operands[0]);
    return V.select(V.truth(M.settle(Operands[0])), Operands[1], Operands[2]);
  case Opcode::Copy:
    return Through([&](Value To) {
      const Value From = M.pick(Operands[1]), Bytes = M.pick(Operands[2]);
      if (I.From == ir::Origin::Direct)
        access(In, I, HostAccess::Read, From, Bytes);
      access(In, I, HostAccess::Write, To, Bytes);
      const bool HasText = V.symbol(V.baseOf(From)).Is == Symbol::Literal || Host.text(From);
      const Value Text = HasText ? Texts.execute(ir::TextStep::Cut, {From, Bytes}) : Absent;
      Host.copy(To, From, Bytes, Here);
      if (HasText)
        Texts.execute(ir::TextStep::Put, {To, Text});
      return Absent;
    });
  case Opcode::Read:
  case Opcode::Write:
  case Opcode::Zero:
    return Through([&](Value Address) {
      const Value Bytes = M.pick(Operands[1]);
      if (V.range(Bytes).High > 0)
        access(In, I, I.Does == Opcode::Read ? HostAccess::Read : HostAccess::Write, Address,
               Bytes);
      if (I.Does == Opcode::Zero)
        Host.zero(Address, Bytes);
      else if (I.Does == Opcode::Write)
        Host.overwrite(Address, Bytes);
      return Absent;
    });
  case Opcode::Allocate:
    if (I.Spelling)
      M.cases([&] {
        if (const Value Old = M.pick(Operands[1]); OpenCL.watches(Old))
          OpenCL.endStorage({HostEnd::Freed, Old, Here(), M.text(I.Spelling)});
      });
    return allocate(Operands[0], Operands[1]);
  case Opcode::Free:
    return Through([&](Value Address) {
      end(In, I, Address, HostEnd::Freed);
      return Absent;
    });
  case Opcode::Share:
    Host.escape(Operands[0], Escape::Shared, Operands[1]);
    return Absent;
  case Opcode::End:
    // The rest of a frame is cleared once, when its paths have been merged.
    if (I.Operands.empty())
      for (const auto &[Index, Each] : llvm::enumerate(Locals[In.Index]))
        if (Each && Index != In.F.Result &&
            (Host.region(Each).Watched || (Host.region(Each).HoldsTracked && seeksLosses())))
          end(In, I, V.of(Each), HostEnd::OutOfScope);
    for (const Operand Each : I.Operands)
      if (Each.Is == Operand::Local)
        end(In, I, V.of(local(In, Each.Index)), HostEnd::OutOfScope);
    return Absent;
  default:
    return Unknown;
  }
}

} // namespace cllint::engine
