#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Programs prepare kernels that they turn out not to need. So one that is released unused is a
/// fault only with a sign that it was meant to run: right after it got its arguments, another
/// kernel is launched again just as before, or the host fetches a buffer that it would have
/// written.
class KernelNeverLaunched final : public TrackingCheck {
  /// Of no owner: the kernel that got the last argument since any was launched, and where.
  static constexpr Fact Prepared{
      .Name = "prepared", .Joins = Fact::Join::Absent, .Widens = Fact::Widen::UnknownAtOnce},
      PreparedAt{
          .Name = "prepared-at", .Joins = Fact::Join::Absent, .Widens = Fact::Widen::UnknownAtOnce};

  struct History {
    CallId LastSet = NoCall, LastLaunch = NoCall, LaunchBefore = NoCall;
    bool IsReleased = false;
  };

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    IsMappingToRead =
        S.flags(C, Role::MapFlags).is(api::map::Read, api::map::Read | api::map::Write);
    if (!C.has(Role::Kernel) || !S.mode().isNormal())
      return;
    const Object *Kernel = S.Objects.of(C[Role::Kernel]);
    if (C.Function.launches())
      return launch(C, Kernel, S, Report);
    if (!Kernel)
      return;
    History &Own = Kernels[Kernel->Id];
    Own.IsReleased |= C.Function.Does == api::Action::Release;
    if (C.Function.Makes == api::ObjectKind::Kernel) {
      Own.LastLaunch = C.Id;
    } else if (C.Function.Does == api::Action::SetArgument) {
      Own.LastSet = C.Id;
      S.Facts.setNumber(Prepared, NoSym, Kernel->Id);
      S.Facts.setNumber(PreparedAt, NoSym, C.Where);
    }
  }

  void launch(const Call &C, const Object *Kernel, const State &S, Reporter &Report) {
    const Object *Idle = S.Objects.known(S.Facts.id<Sym>(Prepared, NoSym));
    S.Facts.clear(Prepared, NoSym);
    if (!Kernel || (!Kernel->MadeAt && !S.symbol(Kernel->Id).FromStart))
      LastStranger = C.Id;
    if (!Kernel)
      return;
    History &Own = Kernels[Kernel->Id];
    if (Own.LastLaunch != C.Id)
      Own.LaunchBefore = std::exchange(Own.LastLaunch, C.Id);
    const CallId Before = Own.LaunchBefore;
    if (Idle && Before > Own.LastSet && Own.LastSet && S.Calls[Before].Where != C.Where &&
        S.Objects.areDistinct(*Idle, *Kernel))
      finish(Report(C.Where,
                    "{0} is launched again with the same arguments, and {1}, which has just got "
                    "its own, never is; launch that one",
                    nameOf(*Kernel, S), nameOf(*Idle, S)),
             *Idle, S);
  }

  void onUse(const Use &U, const State &S, Reporter &Report) override {
    const Object *Idle = S.Objects.known(S.Facts.id<Sym>(Prepared, NoSym));
    if (!Idle || U.As == Use::Kernel || !U.Reads || (U.As == Use::Map && !IsMappingToRead) ||
        !Idle->kernel().signature())
      return;
    for (const auto &[Index, Each] : llvm::enumerate(Idle->kernel().signature()->Parameters))
      if (Each.Written && S.baseOf(S.Arguments.bound(*Idle, Index)) == U.Memory->Id)
        return finish(
            Report(U.By->Where,
                   "{0} is read, but {1}, which would write it, is never launched; launch it first",
                   U.Name, nameOf(*Idle, S))
                .note(*Each.Written, "the kernel writes it here")
                .unless([Idle, &S] { return isPassedOver(*Idle, S); }),
            *Idle, S);
  }

  /// True if a function that has held the kernel has a launch that the program chose not to make.
  static bool isPassedOver(const Object &Idle, const State &S) {
    return llvm::any_of(S.holdersOf(Idle.Id), [&](const Holder &Each) {
      const auto HasRun = [&](const ir::Instruction &Launch) {
        return llvm::any_of(S.Calls.all(), [&](const CallRecord &Made) {
          return Made.Code == &Launch && S.Stack.shareFrame(Made.Where, Each.At);
        });
      };
      return Each.At && llvm::any_of(S.Stack.functionAt(Each.At).Blocks, [&](const ir::Block &B) {
               return llvm::any_of(B.Code, [&](const ir::Instruction &I) {
                 return I.Does == ir::Opcode::Api && I.api().launches() && !HasRun(I);
               });
             });
    });
  }

  static std::string nameOf(const Object &Kernel, const State &S) {
    return quoted(Kernel.kernel().Name, quoted(S.Objects.nameOf(Kernel), "a kernel"));
  }

  void finish(Draft &D, const Object &Idle, const State &S) {
    D.note(S.Facts.id<SiteId>(PreparedAt, NoSym), "the kernel gets its last argument here")
        .onEveryPath()
        .unless([this, &Idle] {
          const History Own = Kernels.lookup(Idle.Id);
          return Own.LastLaunch || !Own.IsReleased || Idle.Escaped || LastStranger > Own.LastSet;
        });
  }

  llvm::DenseMap<Sym, History> Kernels;
  /// The last launch of a kernel that may be any other.
  CallId LastStranger = NoCall;
  bool IsMappingToRead = false;
};

const Register<KernelNeverLaunched>
    KernelNeverLaunchedRule({"opencl-kernel-never-launched", Category::Correctness,
                             "A kernel gets its arguments, and is released with no launch"});

} // namespace
} // namespace cllint::rules
