#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// A loop replaces a buffer by another just like it, where a write would do.
class RepeatedCopyHostPtr final : public Check {
  bool spansCalls() const override { return true; }

  // The old buffer may go before the new one is made, or after.
  void onCreate(const Call &, const Object &New, const State &S, Reporter &Report) override {
    for (const Object *Old : New.Predecessors)
      judge(*Old, New, S, Report);
  }

  void onEnd(const Object &Old, const State &S, Reporter &Report) override {
    for (const Object *New : Old.Successors)
      judge(Old, *New, S, Report);
  }

  /// A new buffer costs little next to compiling a program in the same loop.
  static bool buildsBetween(const Object &Old, const Object &New, const State &S) {
    return llvm::any_of(S.Calls.between(Old.MadeBy, New.MadeBy), [](const CallRecord &Each) {
      return Each.action() == api::Action::Build || Each.action() == api::Action::Compile;
    });
  }

  static void judge(const Object &Old, const Object &New, const State &S, Reporter &Report) {
    if (!S.Stack.isRunning(New.Loop) || !New.memory().Flags.has(api::mem::CopyHostPtr) ||
        New.memory().Flags.Ones != Old.memory().Flags.Ones ||
        !S.areEqual(Old.memory().Extent, New.memory().Extent) ||
        !S.mayBeSame(Old.Context, New.Context) || !S.References.exists(New) ||
        !S.References.hasEnded(Old) || S.Commands.isInFlight(Old) || buildsBetween(Old, New, S))
      return;
    const bool IsLoop = !S.Stack.isRepeatedCall(New.Loop);
    Report(New.MadeAt,
           "{0} is created with CL_MEM_COPY_HOST_PTR on every {2}, always of one "
           "size; create it once and update it with {1}",
           quoted(S.Objects.nameOf(Old), New.isImage() ? "an image" : "a buffer"), New.writer(),
           IsLoop ? "iteration" : "call")
        .note(IsLoop ? New.Loop : NoSite, "in this loop")
        .onEveryPath();
  }
};

const Register<RepeatedCopyHostPtr>
    RepeatedCopyHostPtrRule({"opencl-repeated-copy-host-ptr", Category::Performance,
                             "A buffer is re-created with COPY_HOST_PTR in a loop"});

} // namespace
} // namespace cllint::rules
