#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// A queue, and all that its commands name, belong to one context; so do a kernel's arguments.
class ContextMismatch final : public Check {
  bool spansCalls() const override { return true; }

  static bool differ(const Object &A, const Object &B, const State &S) {
    const Object *Mine = S.Objects.of(A.Context), *Theirs = S.Objects.of(B.Context);
    if (Mine && Theirs)
      return Mine != Theirs && Mine->MadeAt && Theirs->MadeAt;
    // A context becomes the default one only by being handed to the bindings.
    const Object *Own = Mine ? Mine : Theirs;
    return Own && Own->MadeAt && !Own->Escaped && (A.Context == Absent || B.Context == Absent);
  }

  static void judge(const Call &C, Role Main, const Object *Other, const std::string &Name,
                    const State &S, Reporter &Report) {
    const Object *First = S.Objects.of(C[Main]);
    if (!First || !Other || !differ(*First, *Other, S))
      return;
    const auto Origin = [](const Object &O) {
      return "the " + O.Noun.str() + " is created here" +
             (O.Context ? "" : ", in the default context");
    };
    Report(C.Where, "{0} belongs to another context than {1}; create both in one", Name,
           quoted(C.spelling(Main), "the " + First->Noun.str()))
        .note(Other->MadeAt, Origin(*Other))
        .note(First->MadeAt, Origin(*First))
        .causedBy(First->Context ? Other->MadeAt : First->MadeAt);
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    if (C.has(Role::ArgumentValue))
      judge(C, Role::Kernel, S.Objects.of(S.boundHandle(C)),
            quoted(C.spelling(Role::ArgumentValue), "the argument"), S, Report);
    if (C.Function.Does == api::Action::Wait) {
      const Object *First = nullptr;
      S.forEachAwaited(C, [&](int64_t Index, Value Event) {
        const Object *Each = S.Objects.of(Event);
        if (!Index)
          First = S.alternatives(Event) == 1 ? Each : nullptr;
        else if (First && Each && differ(*First, *Each, S))
          Report(
              C.Where,
              "the events in {0} belong to different contexts; wait for those of each separately",
              quoted(C.spelling(Role::WaitList), "the list"))
              .note(First->MadeAt, "one is created here")
              .note(Each->MadeAt, "and another here");
      });
    }
    if (!C.Function.enqueues())
      return;
    for (const Role Each : {Role::Memory, Role::Source, Role::Target, Role::Kernel})
      if (C.has(Each))
        judge(C, Role::Queue, S.Objects.of(C[Each]), quoted(C.spelling(Each), "an object"), S,
              Report);
    S.forEachAwaited(C, [&](int64_t, Value Event) {
      judge(C, Role::Queue, S.Objects.of(Event),
            "an event in " + quoted(C.spelling(Role::WaitList), "the wait list"), S, Report);
    });
  }
};

const Register<ContextMismatch>
    ContextMismatchRule({"opencl-context-mismatch", Category::Correctness,
                         "One call is given objects of different contexts"});

} // namespace
} // namespace cllint::rules
