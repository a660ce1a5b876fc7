#include "symbolic/Strings.h"

#include "support/Limits.h"
#include "support/Printf.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::symbolic {

Text Strings::at(Value Pointer) const {
  Pointer = M.pick(Pointer);
  if (const Value Held = M.pick(Host.text(Pointer)); V.isTerm(Held))
    Pointer = Held;
  const Symbol &Base = V.symbol(V.baseOf(Pointer));
  const int64_t Offset = V.constantPart(Pointer);
  if (Base.Is != Symbol::Literal || V.parts(Pointer).size() != 1 || Offset < 0)
    return Text::unknown();
  if (Base.Index >= M.Program.Texts.size())
    return Offset ? Text::unknown() : *Made[Base.Index - M.Program.Texts.size()];
  const llvm::StringRef Characters = M.text(Base.Index).substr(Offset).split('\0').first;
  Text Found;
  Found.append(
      {{{Piece::Characters, Characters.str(), Base.Index, static_cast<uint32_t>(Offset)}}});
  return Found;
}

Text Strings::cut(Value Pointer, Value Length) const {
  const Text Whole = at(Pointer);
  const std::optional<std::string> Known = Whole.whole();
  const std::optional<int64_t> Bytes = M.pickConstant(Length);
  // The length of a file, or of a text with holes, is measured at run time.
  return !Known || (Bytes && *Bytes >= static_cast<int64_t>(Known->size())) ? Whole
                                                                            : Text::unknown();
}

Value Strings::intern(const Text &New) {
  size_t Bytes = 0;
  for (const Piece &Each : New.Pieces)
    Bytes += Each.Content.size();
  if (New.isUnknown() || New.Pieces.size() > limits::TextPieces || Bytes > limits::TextBytes)
    return V.fresh(Symbol::Input, {ir::Type::Pointer});
  if (const Piece *Only = New.Pieces.size() == 1 ? New.Pieces.data() : nullptr;
      Only && Only->Literal)
    return V.add(V.of(Host.named(Symbol::Literal, Only->Literal)), Only->Start);
  const auto [Entry, IsNew] = Indexes.try_emplace(New, M.Program.Texts.size() + Made.size());
  if (IsNew)
    Made.push_back(&Entry->first);
  Host.Work += Bytes / limits::TextBytesInStep;
  return V.of(Host.named(Symbol::Literal, Entry->second));
}

Text Strings::format(const Text &Pattern, llvm::ArrayRef<Value> Arguments) const {
  const std::optional<std::string> Known = Pattern.whole();
  if (!Known)
    return Text::unknown();
  Text Printed;
  size_t At = 0;
  const auto CopyUpTo = [&](size_t End) {
    Piece Run{Piece::Characters, Known->substr(At, End - At)};
    if (Pattern.Pieces.size() == 1) {
      Run.Literal = Pattern.Pieces[0].Literal;
      Run.Start = Pattern.Pieces[0].Start + At;
    }
    Printed.append({{Run}});
  };
  for (const Conversion &Each : conversionsIn(*Known)) {
    CopyUpTo(Each.Start);
    At = Each.End;
    Printed.append(convert(Each.Letter, Each.IsPlain && Each.Argument < Arguments.size()
                                            ? Arguments[Each.Argument]
                                            : Unknown));
  }
  CopyUpTo(Known->size());
  return Printed;
}

Text Strings::convert(char Letter, Value Given) const {
  if (Letter == '%')
    return Text::of("%");
  if (Letter == 's')
    return at(Given);
  // A number that differs from path to path is not worth a case for each.
  const std::optional<int64_t> Number = V.asConstant(Given);
  if (Number && Letter == 'c')
    return Text::of({static_cast<char>(*Number)});
  return Number && llvm::StringRef("diu").contains(Letter) ? Text::of(std::to_string(*Number))
                                                           : Text::unknown();
}

Value Strings::open(const Text &Path) {
  const std::string Ending = Path.ending();
  // After a hole, the name has to be whole: "/add.cl", and not the "_add.cl" of some longer one.
  const llvm::StringRef Name =
      Path.whole()
          ? Ending
          : llvm::StringRef(Ending).drop_until([](char Each) { return Each == '/'; }).substr(1);
  const llvm::StringRef Likely = Name.empty() && Ending.find('.') ? llvm::StringRef(Ending) : Name;
  if (Likely.empty())
    return intern(Text::unknown());
  Text Contents{{{Piece::File, Likely.str()}}};
  if (Name.empty())
    Contents.append(Text::unknown());
  const Value Result = intern(Contents);
  OnOpen(Likely, Result);
  return Result;
}

std::optional<Text> Strings::passedAs(Value Pointer) {
  const Symbol &Base = V.symbol(V.baseOf(Pointer));
  if (!V.baseOf(Pointer) || Base.HandleTag)
    return std::nullopt;
  // A string object is passed by its address.
  if (const Value Inside =
          Base.Is == Symbol::Local ? Host.stored(Pointer, {ir::Type::Pointer}) : Absent;
      V.symbol(V.baseOf(Inside)).Is == Symbol::Literal)
    Pointer = Inside;
  if (V.symbol(V.baseOf(Pointer)).Is == Symbol::Literal || V.isTerm(Host.text(Pointer)))
    return at(Pointer);
  return std::nullopt;
}

Value Strings::length(Value Pointer) {
  if (const std::optional<std::string> Known = at(Pointer).whole())
    return V.constant(Known->size());
  // What memory holds may change, so only a text that cannot has one length.
  const Value Start = M.pick(Pointer);
  const Region *Storage = Host.findRegion(V.baseOf(Start));
  const bool Lasts =
      V.baseOf(Start) && !V.symbol(V.baseOf(Start)).isPlace() && (!Storage || !Storage->Writes);
  const Value New =
      V.fresh(Symbol::Result, {ir::Type::Unsigned}, mixOrigin(UINT32_MAX - 1, V.baseOf(Start)));
  return Lasts ? Lengths.try_emplace(Start, New).first->second : New;
}

Value Strings::key(Value Pointer) {
  if (const std::optional<std::string> Known = at(Pointer).whole())
    return V.constant(Keys.try_emplace(*Known, Keys.size()).first->second);
  // A string that has one length is one string.
  return V.compute(ir::Operator::Opaque, length(Pointer), V.constant(0), {ir::Type::Unsigned});
}

void Strings::put(Value Address, const Text &New) {
  const std::optional<std::string> Known = New.whole();
  Host.setText(M.pick(Address), New.isUnknown() ? Absent : intern(New),
               Known ? Known->size() : Range::Far);
}

bool Strings::lacksTerminator(Value Pointer) const {
  const Sym Base = V.baseOf(M.pick(Pointer));
  const Region *Storage = Host.findRegion(Base);
  if (!Storage || Storage->Exposed || Storage->Aliased || Storage->Strayed)
    return false;
  return Storage->Writes == 1 && M.Facts.number(Filled, Base) == 1;
}

bool Strings::hasEnded(Value Pointer) const {
  const Sym Base = V.baseOf(M.pick(Pointer));
  const Value Owner = Lenders.lookup(Base);
  return Owner > Unknown
             ? M.pick(M.Facts.get(Lends, V.baseOf(Owner), V.constantPart(Owner))) == Absent
             : Host.hasLostText(Base);
}

Value Strings::lend(Value Pointer, Value Owner) {
  const Sym Holder = V.baseOf(Owner);
  Sym Base = V.baseOf(Pointer);
  const bool IsVariable = V.symbol(Holder).Is == Symbol::Local && V.parts(Owner).size() == 1;
  if (IsVariable && V.asConstant(Pointer) == 0)
    M.Facts.clear(Lends, Holder, V.constantPart(Owner));
  if (!Base || (!IsVariable && V.symbol(Base).Is == Symbol::Literal))
    return Pointer;
  if (V.symbol(Base).Is == Symbol::Literal) {
    Sym &Loan = Loans[{V.symbol(Base).Index, Owner}];
    Base = Loan = Loan ? Loan : Host.addPlace(Symbol::Literal, V.symbol(Base).Index);
  }
  Value &Lender = Lenders.try_emplace(Base, Owner).first->second;
  Lender = IsVariable && Lender == Owner ? Owner : Unknown;
  if (IsVariable)
    M.Facts.setNumber(Lends, Holder, 1, V.constantPart(Owner));
  return V.add(V.of(Base), V.offsetOf(Pointer));
}

Value Strings::step(ir::TextStep Step, llvm::ArrayRef<Value> Operands) {
  Text Joined;
  switch (Step) {
  case ir::TextStep::Join:
    for (const Value Each : Operands)
      Joined.append(at(Each));
    return intern(Joined);
  case ir::TextStep::Format:
    return intern(format(at(Operands[0]), Operands.drop_front()));
  case ir::TextStep::Cut:
    return intern(cut(Operands[0], Operands[1]));
  case ir::TextStep::File:
    return open(at(Operands[0]));
  case ir::TextStep::Length:
    return length(Operands[0]);
  case ir::TextStep::Key:
    return key(Operands[0]);
  case ir::TextStep::Lend:
    return lend(M.pick(Operands[0]), M.pick(Operands[1]));
  case ir::TextStep::Fill:
    if (const Sym Base = V.baseOf(M.pick(Operands[0]));
        V.symbol(Base).Is == Symbol::Heap || V.symbol(Base).Is == Symbol::Local) {
      M.Facts.setNumber(Filled, Base, 1);
      Host.region(Base).Texts.try_emplace(0, 0);
    }
    put(Operands[0], at(Operands[1]));
    break;
  case ir::TextStep::Own: {
    if (V.symbol(V.baseOf(M.pick(Operands[0]))).Is != Symbol::Literal)
      return M.pick(Operands[0]);
    const Value Copy = V.fresh(Symbol::Input, {ir::Type::Pointer});
    put(Copy, at(Operands[0]));
    return Copy;
  }
  case ir::TextStep::Append:
    if (Host.text(M.pick(Operands[0])) == Absent)
      return Absent;
    Joined = at(Operands[0]);
    [[fallthrough]];
  case ir::TextStep::Put:
    Joined.append(at(Operands[1]));
    put(Operands[0], Joined);
  }
  return Absent;
}

Value Strings::execute(ir::TextStep Step, llvm::ArrayRef<Value> Operands) {
  return M.evaluate([&] { return step(Step, Operands); });
}

} // namespace cllint::symbolic
