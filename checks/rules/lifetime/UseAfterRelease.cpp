#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// A handle dies with the program's last reference, even if OpenCL keeps the object for a while.
class UseAfterRelease final : public Check {
  bool spansCalls() const override { return true; }

  static void judge(const Object *O, SiteId Where, const std::string &Name, const State &S,
                    Reporter &Report) {
    const CallId By = O ? S.References.releasedBy(*O) : NoCall;
    if (!By)
      return;
    const CallRecord &Release = S.Calls[By];
    Report(Where, "{0} is used after {1}; {2}", Name,
           O->isSvm() ? "it was freed" : "its last release",
           O->isSvm() ? "free it later" : "release it later, or retain it")
        .note(O->MadeAt, "created here")
        .note(S.Calls[S.References.of(*O).AdoptedBy].Where,
              "the bindings take it over here, without a retain")
        .note(Release.Where, O->isSvm() ? "freed here"
                             : Release.Code->From == ir::Origin::Implicit
                                 ? "its owner releases it here"
                                 : "released here")
        .causedBy(Release.Where);
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    for (const ir::Argument &Each : C.Code.Arguments)
      if (S.Stack.Destroyed && api::objectOf(Each.Plays) != api::ObjectKind::None &&
          S.pick(C[Each.Plays]) == S.Stack.Destroyed)
        Report(
            C.Where,
            "{0} has been destroyed when this callback runs; pass what it needs as its user data",
            quoted(C.spelling(Each.Plays), "the object"))
            .note(S.Stack.Callback, "registered as a destructor callback here");
    if (C.Function.Does == api::Action::Release)
      return;
    for (const ir::Argument &Each : C.Code.Arguments)
      if (api::objectOf(Each.Plays) != api::ObjectKind::None)
        judge(S.Objects.of(C[Each.Plays]), C.Where, quoted(C.spelling(Each.Plays), "a handle"), S,
              Report);
    S.forEachAwaited(C, [&](int64_t, Value Event) {
      judge(S.Objects.of(Event), C.Where,
            (S.constant(C[Role::WaitCount]) == 1 && C.find(Role::WaitList)->isScalar()
                 ? ""
                 : "an event in ") +
                quoted(C.spelling(Role::WaitList), "the wait list"),
            S, Report);
    });
    if (C.has(Role::ArgumentValue))
      judge(S.Objects.of(S.boundHandle(C)), C.Where,
            quoted(C.spelling(Role::ArgumentValue), "a handle"), S, Report);
  }

  void onHostAccess(const HostAccess &Access, const State &S, Reporter &Report) override {
    judge(S.Svm.at(Access.Address), Access.Where, quoted(Access.Spelling, "shared memory"), S,
          Report);
  }
};

const Register<UseAfterRelease> UseAfterReleaseRule({"opencl-use-after-release",
                                                     Category::Correctness,
                                                     "An object is used after its last release"});

} // namespace
} // namespace cllint::rules
