// The strings that memory is known to hold.
#include "symbolic/Memory.h"

namespace cllint::symbolic {

Value Memory::text(Value Address) {
  const Sym Base = V.baseOf(Address);
  if (!Base || V.parts(Address).size() != 1)
    return Absent;
  if (const Value Held = M.Facts.get(StoredString, Base, V.constantPart(Address)))
    return Held;
  // An array of characters has the literal as its one initializer.
  const Symbol &S = V.symbol(Base);
  const ir::Global *G = S.Is == Symbol::Global ? &M.Program.Globals[S.Index] : nullptr;
  if (!G || !G->StartsKnown || G->Initializers.size() != 1 || G->Initializers[0].Ty.Size ||
      !(Globals.Unchanging[S.Index] || (From == Start::Program && !region(Base).Writes)))
    return Absent;
  return V.add(V.of(named(Symbol::Literal, G->Initializers[0].Value.Index)),
               V.constantPart(Address));
}

void Memory::setText(Value Address, Value Text, int64_t Length) {
  const Sym Base = V.baseOf(Address);
  if (!Base || V.parts(Address).size() != 1 || V.symbol(Base).Is == Symbol::Literal)
    return;
  const int64_t Start = V.constantPart(Address);
  M.Facts.set(StoredString, Base, Text, Start);
  if (Text != Absent) {
    int64_t &End = region(Base).Texts[Start];
    End = std::max(End, std::min(Range::Far, Start + Length));
  }
}

/// `Terminates`: a zero is stored, as it is at the end of a file that has been read.
void Memory::dropTexts(Sym Base, Range Written, bool Terminates) {
  for (const auto &[Start, End] : region(Base).Texts)
    if (Written.Low <= End && Start <= Written.High &&
        !(Terminates && End == Range::Far && Written.High > Start))
      M.Facts.clear(StoredString, Base, Start);
}

} // namespace cllint::symbolic
