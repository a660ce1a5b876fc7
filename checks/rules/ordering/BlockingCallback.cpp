#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// A callback may run on the very thread that the command it waits for needs.
class BlockingCallback final : public Check {
  static const char *advice(const Call &C, const State &S) {
    using enum api::Action;
    const api::Action Does = C.Function.Does;
    if (Does == Finish || Does == Wait)
      return "set a callback on the event instead";
    if (S.isNonZero(C[Role::Blocking]))
      return "make it non-blocking, and go on in a callback on its event";
    if (C.Function.Makes == api::ObjectKind::Context || C.Function.Makes == api::ObjectKind::Queue)
      return "create it beforehand";
    const bool Builds = Does == Build || Does == Compile || C.Function.has(Role::Callback);
    return (Builds && !C.Function.enqueues() && C.Function.Does != Other &&
            S.isZero(C[Role::Callback])) ||
                   S.isNonZero(C[Role::BuildsNow])
               ? "build beforehand, or give the build a callback of its own"
               : nullptr;
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    if (const char *Advice = S.Stack.Callback ? advice(C, S) : nullptr)
      Report(C.Where, "{0} blocks inside a callback, which may hang; {1}", C.name(), Advice)
          .note(S.Stack.Callback, "registered as a callback here");
  }
};

const Register<BlockingCallback> BlockingCallbackRule({"opencl-blocking-callback",
                                                       Category::Correctness,
                                                       "A callback makes a call that blocks"});

} // namespace
} // namespace cllint::rules
