#include "opencl/Footprints.h"

#include "symbolic/Samples.h"
#include <numeric>

namespace cllint::opencl {
namespace {

using kernels::Formula;
using kernels::FormulaId;

/// No loop is followed further, and no launch or buffer is larger.
constexpr int64_t LastIteration = 1 << 30, Largest = int64_t{1} << 48;

/// A work-item, counted from the launch's offset, and then an iteration of each loop.
using Point = llvm::SmallVector<int64_t, 6>;

/// The points at which an access was found to run. There may be others.
struct Spread {
  struct Visit {
    int64_t Offset;
    Point At;
  };
  std::optional<Visit> Lowest, Highest;
  /// Divides the distances between their offsets.
  int64_t Stride = 0;
};

/// One access in one launch.
class Probe {
public:
  Probe(const Launch &Run, const kernels::Access &Made, Machine &M, Samples &Tried)
      : Made(Made), All(Run.Kernel.kernel().signature()->Formulas), Tried(Tried),
        Parts(kernels::partsOf(All, {Made.Offset, Made.When})), Results(Parts.back() + 1) {
    for (const FormulaId Id : Parts) {
      const Formula &F = All[Id];
      if (F.Is == Formula::Argument)
        Arguments[F.Number] = Tried.add(M.pick(Run.number(F.Number)));
      else if (F.Is == Formula::Iteration)
        Loops.push_back(F.Number);
      if (!F.hasDimension())
        continue;
      const Launch::Axis &Given = Run.Axes[F.Number];
      Launch::Axis &Own = Axes[F.Number];
      if (!Own.Global)
        Own = {Tried.add(M.pick(Given.Offset)), Tried.add(M.pick(Given.Global))};
      if (F.needsGroups() && !Own.Local)
        Own.Local = Tried.add(M.pick(Given.Local));
    }
  }

  /// Takes the sample's numbers; false if they make no launch.
  bool prepare() {
    IsEven = true;
    for (const auto &[Given, Own] : llvm::zip_equal(Axes, Ranges)) {
      const auto Get = [&](Value Term, int64_t Otherwise) {
        return Term ? Tried[Term].value_or(-1) : Otherwise;
      };
      Own = {Get(Given.Offset, 0), Get(Given.Global, 1), Get(Given.Local, 1)};
      if (std::min({Own.Offset + 1, Own.Global, Own.Local}) <= 0 ||
          std::max({Own.Offset, Own.Global, Own.Local}) > Largest)
        return false;
      IsEven &= Own.Global % Own.Local == 0;
      Own.Global = llvm::alignTo(Own.Global, Own.Local);
    }
    for (const FormulaId Id : Parts)
      if (const Formula &F = All[Id]; F.Is == Formula::Argument)
        Results[Id] = Tried[Arguments[F.Number]];
    return true;
  }

  /// Starts from a few points, and goes as far along each axis and each loop as the access runs.
  Spread explore() {
    Found = {};
    for (const int64_t Start : {int64_t{0}, int64_t{1}, Largest}) {
      Point At(Ranges.size() + Loops.size());
      for (size_t Axis = 0; Axis < Ranges.size(); ++Axis)
        At[Axis] = std::min(Start, last(Axis));
      if (!visit(At))
        continue;
      // In a loop that strides over the launch, the last element falls to an early work-item.
      Point LoopsFirst = At;
      for (size_t Axis = 0; Axis < At.size(); ++Axis)
        stretch(At, Axis);
      for (size_t Axis = Loops.empty() ? 0 : At.size(); Axis > 0; --Axis)
        stretch(LoopsFirst, Axis - 1);
      break;
    }
    return Found;
  }

  /// False if all the work-items of a group touch the same place.
  bool isByWorkItem() const {
    return llvm::any_of(kernels::partsOf(All, Made.Offset), [&](FormulaId Id) {
      return All[Id].Is == Formula::GlobalId || All[Id].Is == Formula::LocalId;
    });
  }

  Overrun describe(const Spread::Visit &Outside, int64_t Room) const {
    Overrun Shown{{}, {}, Outside.Offset, Room};
    for (const auto &[Given, Own, At] : llvm::zip(Axes, Ranges, Outside.At))
      if (Given.Global) {
        Shown.Item.push_back(Own.Offset + At);
        Shown.GlobalSize.push_back(Own.Global);
      }
    return Shown;
  }

  /// `Absent` for what the access does not depend on.
  std::array<Launch::Axis, 3> Axes;
  /// The groups tile the sample's launch. One that they do not was tried with the next larger size.
  bool IsEven = true;

private:
  struct Range {
    int64_t Offset, Global, Local;
  };

  int64_t last(size_t Axis) const {
    return Axis < Ranges.size() ? Ranges[Axis].Global - 1 : LastIteration;
  }

  void stretch(Point &At, size_t Axis) {
    const auto Try = [&](int64_t Place) {
      if (Place <= At[Axis] || Place > last(Axis))
        return false;
      const int64_t Before = std::exchange(At[Axis], Place);
      if (!visit(At))
        At[Axis] = Before;
      return At[Axis] == Place;
    };
    const int64_t Start = At[Axis], Group = Axis < Ranges.size() ? Ranges[Axis].Local : 1;
    Try(Start + 1);
    Try(Start + Group);
    // Often one work-item of each group acts for it.
    if (Try(last(Axis)) || Try(last(Axis) + 1 - Group + Start))
      return;
    for (int64_t Beyond = last(Axis); Beyond - At[Axis] > 1;)
      if (const int64_t Middle = std::midpoint(At[Axis], Beyond); !Try(Middle))
        Beyond = Middle;
  }

  int64_t place(const Formula &F, const Point &At) const {
    const Range &R = Ranges[F.Number];
    const int64_t Id = At[F.Number];
    switch (F.Is) {
    case Formula::GlobalId:
      return R.Offset + Id;
    case Formula::LocalId:
      return Id % R.Local;
    case Formula::GroupId:
      return Id / R.Local;
    case Formula::GlobalSize:
      return R.Global;
    case Formula::LocalSize:
      return R.Local;
    case Formula::GroupCount:
      return R.Global / R.Local;
    default:
      return R.Offset;
    }
  }

  /// True if the access runs there.
  bool visit(const Point &At) {
    for (const FormulaId Id : Parts) {
      const Formula &F = All[Id];
      if (F.hasOperands())
        Results[Id] =
            F.apply({Results[F.Operands[0]], Results[F.Operands[1]], Results[F.Operands[2]]});
      else if (F.hasDimension())
        Results[Id] = place(F, At);
      else if (F.Is == Formula::Iteration)
        Results[Id] = At[Ranges.size() + (llvm::find(Loops, F.Number) - Loops.begin())];
      else if (F.Is == Formula::Constant)
        Results[Id] = F.Number;
    }
    const std::optional<int64_t> Offset = Results[Made.Offset];
    if (!Offset || *Offset > symbolic::Range::Far || *Offset < -symbolic::Range::Far ||
        (Made.When && !Results[Made.When].value_or(0)))
      return false;
    if (Found.Lowest)
      Found.Stride = std::gcd(Found.Stride, *Offset - Found.Lowest->Offset);
    if (!Found.Lowest || *Offset < Found.Lowest->Offset)
      Found.Lowest = {*Offset, At};
    if (!Found.Highest || *Offset > Found.Highest->Offset)
      Found.Highest = {*Offset, At};
    return true;
  }

  const kernels::Access &Made;
  const llvm::ArrayRef<Formula> All;
  const Samples &Tried;
  const std::vector<FormulaId> Parts;
  std::vector<std::optional<int64_t>> Results;
  llvm::SmallDenseMap<int64_t, Value, 8> Arguments;
  llvm::SmallVector<int64_t, 3> Loops;
  std::array<Range, 3> Ranges{};
  Spread Found;
};

/// Nothing unless both accesses run.
std::optional<bool> areApart(const Spread &A, int64_t ABytes, const Spread &B, int64_t BBytes) {
  if (!A.Lowest || !A.Highest || !B.Lowest || !B.Highest)
    return std::nullopt;
  if (A.Highest->Offset + ABytes <= B.Lowest->Offset ||
      B.Highest->Offset + BBytes <= A.Lowest->Offset)
    return true;
  // As with the two ends of a row, and its inside.
  const auto StepsOver = [](const Spread &Wide, int64_t WideBytes, const Spread &Inner,
                            int64_t InnerBytes) {
    const int64_t From = Inner.Lowest->Offset - Wide.Lowest->Offset;
    return Wide.Stride && From >= 0 && From % Wide.Stride >= WideBytes &&
           From % Wide.Stride + Inner.Highest->Offset - Inner.Lowest->Offset + InnerBytes <=
               Wide.Stride;
  };
  if (StepsOver(A, ABytes, B, BBytes) || StepsOver(B, BBytes, A, ABytes))
    return true;
  // As with two columns of one matrix.
  const int64_t Stride = std::gcd(A.Stride, B.Stride);
  const int64_t Gap = Stride ? llvm::mod(B.Lowest->Offset - A.Lowest->Offset, Stride) : 0;
  return Gap >= ABytes && Stride - Gap >= BBytes;
}

} // namespace

std::optional<Overrun> Footprints::findOverrun(const Launch &Run, const kernels::Access &Made,
                                               Value Room) const {
  if (!Made.When || !M.V.isTerm(M.pick(Room)))
    return std::nullopt;
  Samples Tried(M);
  Probe Access(Run, Made, M, Tried);
  Room = Tried.add(M.pick(Room));
  bool IsRounded = false;
  for (const Launch::Axis &Each : Access.Axes)
    IsRounded |= Each.Global && Tried.keepUneven(Each.Global);

  std::optional<Overrun> First;
  const bool IsCertain = Tried.all([&] {
    const int64_t Bytes = Tried[Room].value_or(0);
    if (Bytes <= 0 || Bytes > Largest || !Access.prepare())
      return true;
    const Spread Touched = Access.explore();
    if (!Touched.Lowest || !Touched.Highest)
      return false;
    const bool IsPast = Touched.Highest->Offset + Made.Bytes > Bytes;
    if (!First && Access.IsEven)
      First = Access.describe(IsPast ? *Touched.Highest : *Touched.Lowest, Bytes);
    return IsPast || Touched.Lowest->Offset < 0;
  });
  if (!IsCertain || !First)
    return std::nullopt;
  First->IsExample = Tried.hasUnknowns();
  First->IsRounded = IsRounded && Access.isByWorkItem();
  return First;
}

bool Footprints::mayBeApart(const Launch &One, const kernels::Parameter &Mine, const Launch &Other,
                            const kernels::Parameter &Theirs) const {
  if (!Mine.IsAllIndexed || !Theirs.IsAllIndexed || !One.Kernel.kernel().signature() ||
      !Other.Kernel.kernel().signature())
    return false;
  const auto MayBeApart = [&](const kernels::Access &A, const kernels::Access &B) {
    Samples Tried(M);
    Probe First(One, A, M, Tried), Second(Other, B, M, Tried);
    bool Meet = false;
    const bool AlwaysMeet = Tried.all([&] {
      const std::optional<bool> Apart =
          First.prepare() && Second.prepare()
              ? areApart(First.explore(), A.Bytes, Second.explore(), B.Bytes)
              : std::nullopt;
      Meet |= Apart == false;
      return Apart != true;
    });
    return !AlwaysMeet || !Meet;
  };
  return llvm::all_of(Mine.Indexed, [&](const kernels::Access &A) {
    return llvm::all_of(Theirs.Indexed, [&](const kernels::Access &B) {
      return (!A.Writes && !B.Writes) || MayBeApart(A, B);
    });
  });
}

} // namespace cllint::opencl
