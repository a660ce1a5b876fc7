// Loads, stores and fills.
#include "symbolic/Memory.h"

#include "llvm/ADT/STLExtras.h"
#include <numeric>

namespace cllint::symbolic {
namespace {

/// No scalar is wider.
constexpr int64_t WidestScalar = 128;

bool meet(Range A, Range B) { return A.Low <= B.High && B.Low <= A.High; }
bool covers(Range Outer, Range Inner) { return Outer.Low <= Inner.Low && Inner.High <= Outer.High; }

/// An index into numbers does not stray onto a pointer beside them.
bool indexesNumbers(const Cell &C) {
  return C.Variable && C.Ty.Size > 1 && !C.Ty.isAddress() &&
         (C.Ty.Size != 8 || C.Ty.Is == ir::Type::Float);
}

} // namespace

Memory::Memory(Machine &M, GlobalTraits Globals, Start From)
    : M(M), V(M.V), Globals(std::move(Globals)), From(From) {}

Region &Memory::region(Sym Base) {
  if (Base >= RegionOf.size())
    RegionOf.resize(2 * Base + 1);
  if (!RegionOf[Base])
    RegionOf[Base] = &Regions.emplace_back();
  return *RegionOf[Base];
}

const Region *Memory::findRegion(Sym Base) const {
  return Base < RegionOf.size() ? RegionOf[Base] : nullptr;
}

Sym Memory::addPlace(Symbol::Kind Is, uint32_t Index) {
  return V.addSymbol({.Is = Is, .Index = Index});
}

Sym Memory::named(Symbol::Kind Is, uint32_t Index) {
  Sym &Known = Named[uint64_t{Index} << 8 | Is];
  if (Known)
    return Known;
  const Sym New = Known = addPlace(Is, Index);
  if (Is == Symbol::Global) {
    const ir::Global &G = M.Program.Globals[Index];
    MetGlobals.push_back(New);
    region(New).Name = G.Name;
    region(New).Size = G.Size ? V.constant(G.Size) : Unknown;
    if (Globals.Exposed[Index])
      expose(New);
  }
  return New;
}

bool Memory::isTracked(Sym S) const {
  const Symbol::Kind Is = V.symbol(S).Is;
  return Is == Symbol::Object || Is == Symbol::View || Is == Symbol::Shared;
}

llvm::ArrayRef<Holder> Memory::holders(Sym S) const {
  const auto Found = Holders.find(S);
  return Found == Holders.end() ? llvm::ArrayRef<Holder>() : Found->second;
}

Range Memory::span(Value Address, Value Bytes) {
  const Range Start = V.range(V.offsetOf(Address));
  const int64_t Most = std::max<int64_t>(V.range(Bytes).High, 1);
  return {Start.Low, std::min(Range::Far, Start.High + Most - 1)};
}

CellId Memory::scalarCell(Value Address, ir::Type Ty) {
  CL_LINT_ASSERT(V.isTerm(Address) && V.baseOf(Address), "an address leads into one region");
  CellId &Id = Scalars[uint64_t{Address} << 16 | Ty.Size << 8 | Ty.Bit];
  if (Id)
    return Id;
  Cell New{.Owner = V.baseOf(Address), .Ty = Ty, .Offset = V.constantPart(Address)};
  New.Span = span(Address, V.constant(Ty.Bit ? 1 : Ty.Size));
  if (V.parts(Address).size() > 1)
    New.Variable = V.add(V.offsetOf(Address), -New.Offset);
  Id = M.addCell(New);
  if (New.Variable)
    region(New.Owner).Loose.push_back(Id);
  else
    region(New.Owner).Fixed.emplace(New.Span.Low, Id);
  return Id;
}

CellId Memory::fillCell(Sym Base, Range Span, bool OnlyNumbers) {
  for (const CellId Id : region(Base).Loose)
    if (const Cell &C = M.cell(Id);
        C.Is == Cell::Fill && C.OnlyNumbers == OnlyNumbers && C.Span == Span)
      return Id;
  return region(Base).Loose.emplace_back(
      M.addCell({.Owner = Base, .Is = Cell::Fill, .OnlyNumbers = OnlyNumbers, .Span = Span}));
}

llvm::SmallVector<CellId, 8> Memory::occupied(Sym Base, Range Span) {
  llvm::SmallVector<CellId, 8> Found;
  const Region &R = region(Base);
  const auto Consider = [&](CellId Id) {
    if (M.get(Id) != Absent && meet(M.cell(Id).Span, Span))
      Found.push_back(Id);
  };
  for (auto At = R.Fixed.lower_bound(Span.Low - WidestScalar);
       At != R.Fixed.end() && At->first <= Span.High; ++At)
    Consider(At->second);
  llvm::for_each(R.Loose, Consider);
  Work += (R.Loose.size() + Found.size()) / 8;
  return Found;
}

bool Memory::mayOverlap(const Cell &A, const Cell &B) const {
  if (A.Ty.Bit && B.Ty.Bit && A.Ty.Bit != B.Ty.Bit)
    return false;
  if ((indexesNumbers(A) && B.Ty.isAddress()) || (indexesNumbers(B) && A.Ty.isAddress()))
    return false;
  // `a[i].x` and `a[j].y` lie apart whatever i and j are.
  const int64_t Step =
      A.Variable == B.Variable ? 0 : std::gcd(V.stride(A.Variable), V.stride(B.Variable));
  int64_t Gap = static_cast<uint64_t>(B.Offset) - A.Offset;
  if (!Step)
    return Gap < A.Ty.Size && Gap > -B.Ty.Size;
  Gap = (Gap % Step + Step) % Step;
  return Gap < A.Ty.Size || Step - Gap < B.Ty.Size;
}

Value Memory::content(CellId Id, Value Epoch) {
  const Cell &C = M.cell(Id);
  const bool Reachable = region(C.Owner).Exposed;
  if (Reachable && !Epoch)
    Epoch = world();
  Value &Known = Contents[uint64_t{Id} << 32 | Epoch];
  if (Known && Epoch != Unknown)
    return Known;

  const Symbol &Base = V.symbol(C.Owner);
  const bool NeverSet = !Epoch && (Base.Is == Symbol::Local || Base.Is == Symbol::Heap);
  const bool Lost = C.Stored || NeverSet || (Epoch && V.isGuess(Epoch)) ||
                    Base.Is == Symbol::Guess || (C.Variable && V.isGuess(C.Variable));
  // Elements picked by different variables may be the same one.
  const uint64_t Origin =
      mixOrigin(Base.Origin ? Base.Origin : uint64_t{C.Owner}, C.Offset * 2 + !C.Variable);
  const bool FromStart = !Lost && !Epoch && !C.Variable && (Base.FromStart || Base.isPlace());
  const Value New = Known = V.fresh(Lost ? Symbol::Guess : Symbol::Input, C.Ty, Origin, FromStart,
                                    C.Stored ? NoCell : Id);
  V.tracedTo(New, Epoch ? Epoch : V.of(C.Owner));
  if (NeverSet && From != Start::Anywhere && !Reachable)
    V.markAsNeverSet(V.parts(New).front().Id, C.Owner);
  if (const Sym Child = V.baseOf(New)) {
    auto &Children = region(C.Owner).Children;
    const auto Earlier = [&](const auto &Each) { return Each.second == Id; };
    if (llvm::count_if(Children, Earlier) > 1)
      Children.erase(llvm::find_if(Children, Earlier));
    Children.emplace_back(Child, Id);
    if (Reachable)
      expose(Child);
  }
  return New;
}

std::optional<Value> Memory::initialValue(const Cell &Place) {
  const Symbol &Base = V.symbol(Place.Owner);
  if (Base.Is != Symbol::Global)
    return std::nullopt;
  const ir::Global &G = M.Program.Globals[Base.Index];
  const bool Untouched =
      From == Start::Program && ((Globals.Private[Base.Index] && !region(Place.Owner).Exposed) ||
                                 !M.Facts.get(HasRunUnseen, NoSym));
  if (!G.StartsKnown || !(Globals.Unchanging[Base.Index] || Untouched))
    return std::nullopt;
  for (const ir::Global::Initializer &Init : G.Initializers) {
    if (Init.Ty.Size && !meet(Place.Span, {Init.Offset, Init.Offset + Init.Ty.Size - 1}))
      continue;
    if (Place.Variable || Init.Offset != Place.Offset || Init.Ty.Size != Place.Ty.Size)
      return std::nullopt;
    const ir::Operand Op = Init.Value;
    if (Op.Is == ir::Operand::Constant)
      return V.constant(Op.Offset);
    if (Op.Is == ir::Operand::Unknown)
      return std::nullopt;
    const Symbol::Kind Is = Op.Is == ir::Operand::Global     ? Symbol::Global
                            : Op.Is == ir::Operand::Function ? Symbol::Function
                                                             : Symbol::Literal;
    return V.add(V.of(named(Is, Op.Index)), Op.Offset);
  }
  return V.constant(0);
}

/// What a cell holds if nothing was stored in it: the innermost fill decides.
Value Memory::background(CellId Id, llvm::ArrayRef<CellId> Fills) {
  if (Fills.empty()) {
    const std::optional<Value> Initial = initialValue(M.cell(Id));
    return Initial ? *Initial : content(Id, Absent);
  }
  return V.transform(M.get(Fills.front()), [&](Value With) {
    if (With == Absent)
      return background(Id, Fills.drop_front());
    const bool Zeros = V.asConstant(With) && covers(M.cell(Fills.front()).Span, M.cell(Id).Span);
    return Zeros ? With : content(Id, With);
  });
}

Value Memory::stored(Value Address, ir::Type Ty) {
  return V.baseOf(Address) ? M.get(scalarCell(Address, M.onTarget(Ty))) : Absent;
}

bool Memory::cutsScalar(Value Address, int64_t Bytes) {
  if (!V.baseOf(Address) || V.parts(Address).size() > 1)
    return false;
  const Range Span = span(Address, V.constant(Bytes));
  bool Starts = false, Cuts = false;
  for (const CellId Id : occupied(V.baseOf(Address), Span))
    if (const Cell &C = M.cell(Id); C.Is == Cell::Scalar && !C.Variable && M.get(Id) != Unknown) {
      Starts |= C.Span.Low == Span.Low;
      Cuts |= C.Span.Low > Span.Low && C.Span.High > Span.High;
    }
  return Starts && Cuts;
}

/// A handle at an index that the root was given is one of those in the array. Which one is a guess,
/// so a finding has to hold for them all. `Absent` unless they are few, and all known.
Value Memory::anyElement(CellId Id) {
  const Cell &Wanted = M.cell(Id);
  if (!Wanted.Variable || Wanted.Ty.Is != ir::Type::Handle || V.isGuess(Wanted.Variable) ||
      !V.symbol(Wanted.Owner).isPlace() || V.symbol(Wanted.Owner).Is == Symbol::Global)
    return Absent;
  llvm::SmallVector<Value, 8> Elements;
  for (const CellId Other : occupied(Wanted.Owner, Wanted.Span)) {
    const Cell &C = M.cell(Other);
    const Value Held = V.succeeded(M.get(Other));
    if (C.Is == Cell::Fill ? C.OnlyNumbers || V.asConstant(Held) : !mayOverlap(Wanted, C))
      continue;
    if (C.Is == Cell::Fill || C.Variable || V.symbol(V.baseOf(Held)).Is != Symbol::Object)
      return Absent;
    Elements.push_back(Held);
  }
  if (Elements.size() < 2 || Elements.size() > limits::Alternatives)
    return Absent;
  Value Any = Elements.pop_back_val();
  for (const Value Each : Elements)
    Any = V.select(V.addGuess(), Each, Any);
  return Any;
}

Value Memory::load(Value Address, ir::Type Ty) {
  Ty = M.onTarget(Ty);
  if (!V.baseOf(Address))
    return V.fresh(Symbol::Guess, Ty);
  const CellId Id = scalarCell(Address, Ty);
  const Value Held = M.get(Id);
  if (Held > Unknown && !V.isChoice(Held))
    return Held;
  if (const Value Any = Held == Absent ? anyElement(Id) : Absent; Any > Unknown) {
    M.set(Id, Any);
    return Any;
  }

  bool Guessed = false;
  Value Result = V.transform(Held, [&](Value Leaf) {
    if (Leaf > Unknown)
      return Leaf;
    bool Mixed = Leaf == Unknown;
    llvm::SmallVector<CellId, 4> Fills;
    for (const CellId Other : occupied(M.cell(Id).Owner, M.cell(Id).Span)) {
      if (M.cell(Other).Is == Cell::Fill) {
        if (!M.cell(Other).OnlyNumbers || !Ty.isAddress())
          Fills.push_back(Other);
      } else if (Other != Id && mayOverlap(M.cell(Id), M.cell(Other))) {
        // The value that is read may be an alias of a handle or a pointer that is stored there.
        Mixed = true;
        V.Dropped.push_back(M.get(Other));
      }
    }
    if (Mixed) {
      Guessed = true;
      return V.fresh(Symbol::Guess, Ty);
    }
    llvm::sort(Fills, [&](CellId A, CellId B) {
      const Range First = M.cell(A).Span, Second = M.cell(B).Span;
      return std::pair(First.High - First.Low, A) < std::pair(Second.High - Second.Low, B);
    });
    return background(Id, Fills);
  });
  // So many alternatives that they were dropped still stand for one value.
  if (llvm::any_of(V.alternatives(Result), [](const Alternative &A) { return A.Is == Unknown; })) {
    Guessed = true;
    V.Dropped.push_back(Result);
    Result = V.fresh(Symbol::Guess, Ty);
  }
  // The next load has to agree with this one.
  if (Guessed)
    M.set(Id, Result);
  return Result;
}

void Memory::clear(CellId Id) {
  const Value Old = M.get(Id);
  if (Old == Absent)
    return;
  V.forEachBase(Old, [&](Sym S) {
    if (isTracked(S))
      Suspects.push_back(S);
  });
  M.set(Id, Absent);
}

bool Memory::areApart(Value Address, Value Bytes, Value Other, Value OtherBytes) {
  return !meet(span(Address, Bytes), span(Other, OtherBytes));
}

uint64_t Memory::writes(Value Address, Value Bytes) {
  auto &Known = region(V.baseOf(Address)).Stretches;
  const Range Span = span(Address, Bytes);
  for (const auto &[Each, Count] : Known)
    if (Each == Span)
      return Count;
  return Known.emplace_back(Span, 0).second;
}

void Memory::countWrite(Sym Base, Range Span) {
  Region &R = region(Base);
  ++R.Writes;
  for (auto &[Each, Count] : R.Stretches)
    Count += meet(Each, Span);
}

void Memory::noteWrite(Sym Base, Range Span, bool Terminates) {
  dropTexts(Base, Span, Terminates);
  countWrite(Base, Span);
  ForeignWrites += !V.symbol(Base).isPlace();
}

void Memory::store(Value Address, Value New, ir::Type Ty, ir::TextId Name,
                   llvm::function_ref<SiteId()> At) {
  Ty = M.onTarget(Ty);
  const Sym Base = V.baseOf(Address);
  if (!Base) {
    // A store through null would crash; one through a lost pointer may change any memory.
    ForeignWrites += !V.asConstant(Address);
    escape(New, Escape::Used);
    return;
  }
  const CellId Id = scalarCell(Address, Ty);
  Cell &Place = M.cell(Id);
  noteWrite(Base, Place.Span, V.asConstant(New) == 0);
  Place.Stored = true;
  Place.Ty = Ty;
  const size_t Before = Suspects.size();
  clear(Id);
  for (const Sym Each : llvm::drop_begin(Suspects, Before))
    OverwrittenBy[Each] = M.Statement;
  if (const Region &R = region(Base); R.Fixed.size() + R.Loose.size() > 1) {
    for (const CellId Other : occupied(Base, Place.Span)) {
      if (M.cell(Other).Is == Cell::Scalar && mayOverlap(Place, M.cell(Other))) {
        V.Dropped.push_back(M.get(Other));
        M.set(Other, M.cell(Other).Variable ? Absent : Unknown);
      }
    }
  }
  // The index is unknown, so any element may have changed, and none keeps its value from an earlier
  // fill.
  if (Place.Variable)
    M.set(fillCell(Base, Place.Span, indexesNumbers(Place)), V.fresh(Symbol::Input, {}));
  M.set(Id, New <= Unknown ? V.fresh(Symbol::Guess, Ty) : New);

  V.forEachBase(New, [&](Sym S) {
    if (V.symbol(S).Is == Symbol::Local && V.symbol(Base).Is == Symbol::Result)
      region(S).Aliased = true;
    if (!isTracked(S))
      return;
    if (region(Base).Aliased)
      OnEscape(S, Escape::Shared);
    region(Base).HoldsTracked = true;
    auto &Known = Holders[S];
    if (llvm::none_of(Known, [&](const Holder &H) { return H.Cell == Id; }))
      Known.push_back({Id, At(), Name ? Name : region(Base).nameAt(M.cell(Id).Offset)});
  });
}

/// `Exact`: every byte of the span is written, rather than some of them.
void Memory::fill(Sym Base, Range Span, Value With, bool Exact) {
  noteWrite(Base, Span);
  for (const CellId Id : occupied(Base, Span)) {
    const Cell &C = M.cell(Id);
    const bool Inside = covers(Span, C.Span);
    if (C.Is == Cell::Fill) {
      if (Inside)
        M.set(Id, Absent);
      else if (!covers(C.Span, Span))
        M.set(Id, V.fresh(Symbol::Input, {}));
    } else if (Inside && Exact) {
      clear(Id);
    } else {
      V.Dropped.push_back(M.get(Id));
      M.set(Id, Inside || C.Variable ? Absent : Unknown);
    }
  }
  M.set(fillCell(Base, Span), With);
}

void Memory::zero(Value Address, Value Bytes) {
  const Sym Base = V.baseOf(Address);
  if (Base && Address == V.of(Base) && Bytes == region(Base).Size && Bytes != Unknown)
    fill(Base, {}, V.constant(0), true);
  else if (Base && V.parts(Address).size() == 1 && V.asConstant(Bytes) > 0)
    fill(Base, span(Address, Bytes), V.constant(0), true);
  else
    overwrite(Address, Bytes);
}

void Memory::overwrite(Value Address, Value Bytes, Value Version) {
  const Sym Base = V.baseOf(Address);
  if (!Base)
    ForeignWrites += !V.asConstant(Address);
  else if (V.range(Bytes).High > 0 && V.symbol(Base).Is != Symbol::Literal)
    fill(Base, span(Address, Bytes), Version ? Version : V.fresh(Symbol::Input, {}), false);
}

void Memory::copy(Value To, Value From, Value Bytes, llvm::function_ref<SiteId()> At) {
  const Sym Source = V.baseOf(From);
  const std::optional<int64_t> Size = V.asConstant(Bytes);
  if (To == From || Size == 0)
    return;
  if (!Source || !Size || *Size < 0 || *Size > INT32_MAX || !V.baseOf(To)) {
    escape(From, Escape::Shared, Bytes);
    return overwrite(To, Bytes);
  }

  struct Piece {
    int64_t Offset;
    ir::Type Ty;
    Value Held;
  };
  llvm::SmallVector<Piece, 8> Pieces;
  const Value Variable =
      V.parts(From).size() > 1 ? V.add(V.offsetOf(From), -V.constantPart(From)) : Absent;
  const Range Span = span(From, Bytes);
  bool Zeros = false, Mixed = false;
  for (const CellId Id : occupied(Source, Span)) {
    const Cell C = M.cell(Id);
    const int64_t Offset = C.Offset - V.constantPart(From);
    if (C.Is == Cell::Fill) {
      Zeros = covers(C.Span, Span) && V.asConstant(M.get(Id));
      Mixed |= !Zeros;
    } else if (C.Variable != Variable) {
      V.Dropped.push_back(M.get(Id));
      Mixed = true;
    } else if (Offset >= 0 && Offset + C.Ty.Size <= *Size) {
      Pieces.push_back({Offset, C.Ty, load(V.add(From, Offset), C.Ty)});
    }
  }
  Zeros &= !Mixed;
  // What was only ever read from the source has to be the same in the copy.
  if (!Zeros && !Variable) {
    const Region &R = region(Source);
    llvm::SmallVector<CellId, 8> Read;
    for (auto Each = R.Fixed.lower_bound(Span.Low);
         Each != R.Fixed.end() && Each->first <= Span.High; ++Each)
      if (M.get(Each->second) == Absent && covers(Span, M.cell(Each->second).Span) &&
          !V.symbol(Source).isPlace())
        Read.push_back(Each->second);
    for (const CellId Id : Read)
      Pieces.push_back({M.cell(Id).Offset - Span.Low, M.cell(Id).Ty,
                        load(V.add(V.of(Source), M.cell(Id).Offset), M.cell(Id).Ty)});
  }

  if (V.parts(To).size() == 1)
    fill(V.baseOf(To), span(To, Bytes), Zeros ? V.constant(0) : V.fresh(Symbol::Guess, {}), true);
  else
    overwrite(To, Bytes);
  for (const Piece &P : Pieces)
    store(V.add(To, P.Offset), P.Held, P.Ty, 0, At);
}

void Memory::end(Sym Base) {
  if (!findRegion(Base))
    return;
  Region &R = region(Base);
  countWrite(Base);
  dropTexts(Base, {}, false);
  for (const auto &[Offset, Id] : R.Fixed)
    clear(Id);
  for (const CellId Id : R.Loose)
    clear(Id);
  M.Facts.expire(Base, Fact::Lifetime::UntilStorageEnds);
  if (!R.Texts.empty() && V.symbol(Base).Is == Symbol::Heap)
    M.Facts.setNumber(TextFreed, Base, 1);
}

} // namespace cllint::symbolic
