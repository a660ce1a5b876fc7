#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Unlike `free`, no OpenCL call takes a null object, and none can detect an uninitialised handle.
class UninitializedHandle final : public Check {
  /// A chain of conditions may cover every value that can occur, and a helper's condition may be
  /// one that its caller rules out.
  static void limitPaths(Draft &D, const Call &C, Value Handle, size_t Alternatives,
                         const State &S) {
    Alternatives > 2 || !S.Objects.areMadeBeside(Handle, C.Where) ? D.onEveryPath()
                                                                  : D.onPlainPath();
  }

  static void judgeUnset(const Call &C, Value Handle, size_t Alternatives, const std::string &Name,
                         const State &S, Reporter &Report) {
    // The objects of the bindings start as null. After a failure, only the clean-up is judged.
    if (C.Code.From != ir::Origin::Direct || !S.wasNeverSet(Handle) ||
        (!S.mode().isNormal() && C.Function.Does != api::Action::Release))
      return;
    Draft &D = Report(
        C.Where, "{0} {1} when {2} is given it; {3}", Name,
        Alternatives > 1 || !S.mode().isNormal() ? "may never have been set" : "has never been set",
        C.name(),
        C.Function.Does == api::Action::Release ? "start it as NULL, and test it before the release"
                                                : "set it first");
    D.note(S.Calls.failed().Where, "it is not set if this call fails")
        .causedBy(S.Calls.failed().Where);
    limitPaths(D, C, Handle, Alternatives, S);
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    if (C.Code.From == ir::Origin::Implicit)
      return;
    for (const ir::Argument &Each : C.Code.Arguments) {
      const api::ObjectKind Kind = api::objectOf(Each.Plays);
      if (Kind == api::ObjectKind::None)
        continue;
      const std::string Name = quoted(C.spelling(Each.Plays), "a handle");
      judgeUnset(C, C[Each.Plays], C.alternatives(Each.Plays), Name, S, Report);
      if (const Value Index = S.indexOf(C[Each.Plays]); S.isUninitialized(Index))
        Report(C.Where, "{0} is picked by {1}, which has never been set; set it first", Name,
               quoted(S.nameOfUnset(Index), "an index"))
            .onEveryPath();
      // A release of null only returns an error, which matters if the program looks at it.
      const auto IsHarmless = [&S, Id = C.Id, Releases = C.Function.Does == api::Action::Release] {
        return Releases &&
               !S.Statuses.of(Id).Uses.hasAny({Status::Tested, Status::Shown, Status::HandedOn});
      };
      if (Kind > api::ObjectKind::Device && S.mode().isNormal() && !C.isLiteral(Each.Plays) &&
          S.constant(C[Each.Plays]) == 0)
        limitPaths(Report(C.Where, "{0} {1} null when {2} is given it, which is an error; {3}",
                          Name, C.alternatives(Each.Plays) > 1 ? "may be" : "is", C.name(),
                          C.Function.Does == api::Action::Release ? "test it before the release"
                                                                  : "create the object first")
                       .unless(IsHarmless),
                   C, C[Each.Plays], C.alternatives(Each.Plays), S);
    }
    S.forEachAwaited(C, [&](int64_t Index, Value Event) {
      const std::string List = quoted(C.spelling(Role::WaitList), "the wait list");
      judgeUnset(C, Event, S.alternatives(Event),
                 S.constant(C[Role::WaitCount]) == 1
                     ? List
                     : llvm::formatv("entry {0} of {1}", Index, List).str(),
                 S, Report);
    });
    if (C.has(Role::ArgumentValue)) {
      const Value Handle = S.boundHandle(C);
      // A kernel may not use the argument on the paths that leave it unset.
      judgeUnset(C, Handle, S.alternatives(Handle) > 1 ? SIZE_MAX : 1,
                 quoted(C.spelling(Role::ArgumentValue), "a handle"), S, Report);
    }
  }
};

const Register<UninitializedHandle>
    UninitializedHandleRule({"opencl-uninitialized-handle", Category::Correctness,
                             "A handle is used that was never set, or is null"});

} // namespace
} // namespace cllint::rules
