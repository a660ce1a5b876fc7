#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Only a create and a retain give a reference, and each is good for one release.
class DoubleRelease final : public Check {
  bool spansCalls() const override { return true; }

  static void blameAdoption(const Object &O, SiteId First, SiteId Second, const State &S,
                            Reporter &Report) {
    const CallRecord &Adoption = S.Calls[S.References.of(O).AdoptedBy];
    const ir::Argument &Handle = Adoption.Code->Arguments.front();
    Report(
        Adoption.Where,
        "the bindings take {0} over without a retain, and release a reference that is not theirs; "
        "pass true as the second argument, or retain it",
        quoted(S.text(Handle.Spelling), "a handle"))
        .note(S.Calls[S.References.of(O).BorrowedBy].Where, "this query only lends it")
        .note(First, "released here")
        .note(Second, First ? "and again here" : "released here")
        .fix(Adoption, Rewrite::Retain);
  }

  /// Of an object whose count is not known: its latest release by the program.
  static constexpr Fact ReleasedBy{.Name = "last-release", .Widens = Fact::Widen::UnknownAtOnce};

  /// However many references there are, one variable stands for one of them, unless the program may
  /// have retained the object.
  static CallId repeats(const Call &C, const Object &O, const State &S) {
    if (S.References.isLive(O) || S.References.mayBeRetained(O) || C.has(Role::Device) ||
        !S.mode().isNormal() || S.Stack.From == Start::Anywhere)
      return NoCall;
    const CallRecord &Before = S.Calls[S.Facts.id<CallId>(ReleasedBy, O.Id)];
    S.Facts.setNumber(ReleasedBy, O.Id, C.Id);
    const ir::TextId Name = C.Code.Arguments.front().Spelling;
    return Before.Code && Name && Before.Code->Arguments.front().Spelling == Name &&
                   Before.Where != C.Where && S.Stack.shareFrame(Before.Where, C.Where) &&
                   !S.Calls.hasUnseenCodeRunSince(Before.Id)
               ? Before.Id
               : NoCall;
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    const bool Frees = C.Function.Does == api::Action::SvmFree;
    if (!Frees && C.Function.Does != api::Action::Release)
      return;
    const Role Plays = Frees ? Role::SvmPointer : C.Code.Arguments.front().Plays;
    const Object *O = Frees ? S.Svm.at(C[Plays]) : S.Objects.of(C[Plays]);
    if (!O)
      return;
    const bool ByOwner = C.Code.From == ir::Origin::Implicit;
    const bool IsAdopted = S.References.of(*O).AdoptedBy;
    if (ByOwner && IsAdopted && S.References.isOnlyBorrowed(*O))
      return blameAdoption(*O, NoSite, C.Where, S, Report);
    const CallId Last = S.References.releasedBy(*O);
    const CallRecord &First = S.Calls[Last || ByOwner || Frees ? Last : repeats(C, *O, S)];
    if (!First.Code)
      return;
    const bool FirstByOwner = First.Code->From == ir::Origin::Implicit;
    if (IsAdopted && (ByOwner || FirstByOwner))
      blameAdoption(*O, First.Where, C.Where, S, Report);
    else if (ByOwner && !FirstByOwner)
      Report(First.Where,
             "{0} is released by hand, but an object of the bindings owns it; remove this release",
             quoted(S.text(First.Code->Arguments.front().Spelling), "a handle"))
          .note(C.Where, "its owner releases it again here");
    else
      Report(C.Where,
             "{0} is {1} a second time; remove one of the two, or clear the {2} after the first",
             quoted(C.spelling(Plays), quoted(S.Objects.nameOf(*O), "an object")),
             Frees ? "freed" : "released", Frees ? "pointer" : "handle")
          .note(O->MadeAt, "created here")
          .note(First.Where, Frees ? "first freed here" : "its last reference is released here")
          .causedBy(First.Where);
  }
};

const Register<DoubleRelease>
    DoubleReleaseRule({"opencl-double-release", Category::Correctness,
                       "A reference is released that the program does not own"});

} // namespace
} // namespace cllint::rules
