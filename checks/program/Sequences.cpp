// The orders in which a component's functions are called.
#include "program/Components.h"

#include "support/Limits.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::program {
namespace {

using api::Action;
using api::ObjectKind;

constexpr size_t MostConstructors = 2;

/// Nearly every member uses the context, the queue and the program, so those tell nothing.
bool shareState(const Member &A, const Member &B, const Component &Of) {
  return llvm::any_of(A.Uses.set_bits(), [&](unsigned Index) {
    return B.Uses[Index] &&
           !llvm::is_contained({ObjectKind::Context, ObjectKind::Queue, ObjectKind::Program},
                               Of.Slots[Index].Holds);
  });
}

class Planner {
public:
  Planner(const Component &Of, const WholeProgram &Program) : Of(Of), Program(Program) {}

  const ir::Function &function(const Member &M) const { return Program.Code.Functions[M.Function]; }
  const Reach &reach(const Member &M) const { return Program.Graph.Functions[M.Function]; }

  /// Each function comes after those that make what it needs.
  int step(const Member &M) const {
    const Reach &R = reach(M);
    return R.Makes.hasAny({ObjectKind::Context, ObjectKind::Queue}) ? 0
           : R.Makes.has(ObjectKind::Program)                       ? 1
           : R.Makes.has(ObjectKind::Kernel)                        ? 2
           : R.Does.hasAny({Action::Create, Action::SvmAllocate})   ? 3
                                                                    : 4;
  }

  /// One that is not passed the object may be the one that allocates it.
  auto rank(const Member &M) const {
    return std::tuple(step(M), Of.receiverIn(function(M)) < function(M).Parameters,
                      function(M).Where);
  }

  std::vector<const Member *> entries(Member::Stage Is, const Member &Subject, size_t Most) const {
    std::vector<const Member *> Found;
    for (const Member &Each : Of.Members) {
      const bool LaysGround = !reach(Each).Does.has(Action::Launch) &&
                              Each.Uses.anyCommon(Subject.Uses) &&
                              reach(Each).Makes.hasAny({ObjectKind::Queue, ObjectKind::Program});
      const bool MayPrecede = &Each != &Subject && std::pair(Each.Is, step(Each)) <=
                                                       std::pair(Subject.Is, step(Subject));
      if (Each.IsEntry && Each.Is == Is && MayPrecede &&
          (Subject.Is == Member::Destroys || LaysGround || shareState(Each, Subject, Of) ||
           replacesArgument(Each, Subject)))
        Found.push_back(&Each);
    }
    keepOneContext(Found, Subject);
    std::ranges::sort(Found, {}, [&](const Member *Each) { return rank(*Each); });
    Found.resize(std::min(Found.size(), Most));
    return Found;
  }

  std::vector<const Member *> constructors() const {
    std::vector<const Member *> Found;
    for (const Member &Each : Of.Members)
      if (Each.Is == Member::Constructs)
        Found.push_back(&Each);
    std::ranges::sort(Found, std::greater(), [&](const Member *Each) {
      return std::tuple(reach(*Each).Does.has(Action::Create), reach(*Each).Weight, Each);
    });
    while (Found.size() > MostConstructors ||
           (Found.size() > 1 && !reach(*Found.back()).Does.has(Action::Create)))
      Found.pop_back();
    return Found;
  }

  /// A function that launches a kernel is made to be called again, unless it sets OpenCL up, or the
  /// program's own calls show otherwise, or it is the one that cleans up.
  bool isMadeToRepeat(const Member &M) const {
    return M.Is < Member::Other && reach(M).Does.has(Action::Launch) &&
           !reach(M).Makes.hasAny({ObjectKind::Context, ObjectKind::Queue}) &&
           !Program.Uses.isCalled(function(M)) &&
           (!reach(M).Does.has(Action::Release) ||
            llvm::any_of(
                Of.Members,
                [&](const Member &Each) {
                  return Each.IsEntry && Each.Is >= Member::Closes && shareState(Each, M, Of);
                }));
  }

  /// True if it is given data, and leaves nothing behind for any other function but the clean-up.
  bool handlesFrames(const Member &M) const {
    const ir::Function &F = function(M);
    return M.Is == Member::Works &&
           llvm::any_of(llvm::ArrayRef(F.Locals).take_front(F.Parameters),
                        [](const ir::Local &Each) {
                          return Each.Ty.Is == ir::Type::Pointer && !Each.PointsTo;
                        }) &&
           llvm::none_of(Of.Members, [&](const Member &Each) {
             return Each.IsEntry && &Each != &M && Each.Is > Member::SetsUp &&
                    Each.Is < Member::Closes && shareState(Each, M, Of);
           });
  }

private:
  /// True if it makes a new buffer in a place from which a constructor sets the launch's arguments.
  bool replacesArgument(const Member &M, const Member &Launch) const {
    return M.Is == Member::SetsUp && reach(M).Makes.has(ObjectKind::Memory) &&
           reach(Launch).Does.has(Action::Launch) &&
           llvm::any_of(Of.Members, [&](const Member &Each) {
             return Each.Is == Member::Constructs && reach(Each).Does.has(Action::SetArgument) &&
                    shareState(Each, M, Of) && shareState(Each, Launch, Of);
           });
  }

  /// Functions that each make a context are alternatives. The one that has most in common with the
  /// subject stays.
  void keepOneContext(std::vector<const Member *> &Calls, const Member &Subject) const {
    const auto MakesContext = [&](const Member *Each) {
      return reach(*Each).Makes.has(ObjectKind::Context);
    };
    const auto Fit = [&](const Member *Each) {
      return (llvm::BitVector(Each->Uses) &= Subject.Uses).count();
    };
    const Member *Best = MakesContext(&Subject) ? &Subject : nullptr;
    for (const Member *Each : llvm::make_filter_range(Calls, MakesContext))
      if (!Best || Fit(Each) > Fit(Best))
        Best = Each;
    llvm::erase_if(Calls, [&](const Member *Each) { return Each != Best && MakesContext(Each); });
  }

  const Component &Of;
  const WholeProgram &Program;
};

} // namespace

std::vector<Sequence> sequencesFor(const Member &Subject, bool IsRepeated, const Component &Of,
                                   const WholeProgram &Program) {
  const Planner Plan(Of, Program);
  if (Subject.Is == Member::Constructs || (Subject.Uses.none() && Subject.Is != Member::Destroys))
    return {};
  Sequence Calls{Plan.entries(Member::SetsUp, Subject, limits::SetUpTurns), &Subject,
                 Subject.Is < Member::Closes && (IsRepeated || Plan.isMadeToRepeat(Subject))};
  if (Subject.Is > Member::Works)
    llvm::append_range(Calls.Before, Plan.entries(Member::Works, Subject, limits::WorkTurns));
  // Without OpenCL calls, only a pointer that a map has left behind can go wrong.
  const auto LeavesPointer = [&](const Member &Each) {
    return Plan.reach(Each).Does.has(Action::Map) &&
           llvm::any_of(Each.Uses.set_bits(), [&](unsigned Index) {
             return Subject.Uses[Index] && Of.Slots[Index].Holds == ObjectKind::None;
           });
  };
  if (!Plan.reach(Subject).CallsOpenCL && llvm::none_of(Of.Members, LeavesPointer))
    return {};
  std::vector<Sequence> Found;
  for (const Member *Each : Plan.constructors()) {
    Sequence &New = Found.emplace_back(Calls);
    New.Before.insert(New.Before.begin(), Each);
  }
  if (Found.empty() && (Calls.Twice || !Calls.Before.empty()))
    Found.push_back(std::move(Calls));
  return Found;
}

std::vector<Sequence> remediesFor(const Sequence &Faulty, bool IsLoss, const Component &Of,
                                  const WholeProgram &Program) {
  const Planner Plan(Of, Program);
  const Member &Subject = *Faulty.Subject;
  std::vector<Sequence> Found;
  for (const Member &Each : Of.Members) {
    const ir::Function &F = Plan.function(Each);
    const bool IsCallable =
        Each.IsEntry || F.Is == ir::Function::Method ||
        (F.Is == ir::Function::Free && F.Links != ir::Linkage::Internal && !F.IsMain);
    if (!IsCallable || &Each == &Subject || Each.Is == Member::Constructs ||
        Each.Is == Member::Destroys || (!IsLoss && !shareState(Each, Subject, Of)) ||
        Each.Uses.none() ||
        (Each.Is == Member::Closes && !Plan.reach(Each).Does.has(Action::Unmap) && !IsLoss) ||
        (Each.Is == Member::Closes && Faulty.Twice && Plan.handlesFrames(Subject)))
      continue;
    Sequence &Late = Found.emplace_back(Faulty);
    if (Faulty.Twice)
      Late.Between = &Each;
    else
      Late.Before.push_back(&Each);
  }
  return Found;
}

} // namespace cllint::program
