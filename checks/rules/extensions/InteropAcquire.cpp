#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Memory that is shared with another API is OpenCL's only between an acquire and its release.
class InteropAcquire final : public TrackingCheck {
  /// Of a memory object that the other API has: the call that created it, or gave it back.
  static constexpr Fact Away{.Name = "not-acquired"};
  /// Of no owner: where OpenGL was flushed, if that was the last unseen call; 0 after a glFinish.
  static constexpr Fact Flushed{
      .Name = "gl-flushed", .Joins = Fact::Join::Absent, .Widens = Fact::Widen::UnknownAtOnce};

  static bool importsHandle(const Call &C, const State &S) {
    for (int64_t Index = 0; C.has(Role::Properties) && Index < limits::ListedHandles; Index += 2) {
      const int64_t Name = S.constant(S.entry(C[Role::Properties], Index, FlagsType)).value_or(0);
      if (!Name || api::mem::isExternalHandle(Name))
        return Name;
    }
    return false;
  }

  void onCreate(const Call &C, const Object &New, const State &S, Reporter &) override {
    if (New.Kind == api::ObjectKind::Memory &&
        (C.Function.Is == api::Trait::Imports || importsHandle(C, S)))
      giveAway(New, C, S);
  }

  void giveAway(const Object &Memory, const Call &By, const State &S) {
    Shared.insert(Memory.Id);
    S.Facts.setNumber(Away, Memory.Id, By.Id);
  }

  void onEscape(Sym Id, Escape How, const State &S, Reporter &) override {
    if (How != Escape::Written && Shared.contains(Id))
      S.Facts.clear(Away, Id);
  }

  void onUnseenCall(llvm::StringRef Name, llvm::function_ref<SiteId()> Where, const State &S,
                    Reporter &) override {
    if (Name == api::OpenGLFinish)
      S.Facts.setNumber(Flushed, NoSym, NoSite);
    else if (Name != api::OpenGLFlush)
      S.Facts.clear(Flushed, NoSym);
    else if (S.Facts.get(Flushed, NoSym) == Absent)
      S.Facts.setNumber(Flushed, NoSym, Where());
  }

  void acquire(const Call &C, const State &S, Reporter &Report) const {
    const auto Take = [&](const Object *Listed) {
      for (const Sym Each : Shared)
        if (!Listed || !S.Objects.areDistinct(*Listed, *S.Objects.known(Each)))
          S.Facts.clear(Away, Each);
    };
    if (!S.isListed(C[Role::Count], C[Role::MemoryList]))
      Take(nullptr);
    S.forEachListed(C, [&](Value Handle) { Take(S.Objects.of(Handle)); });

    const auto Flush = S.Facts.id<SiteId>(Flushed, NoSym);
    if (Flush && C.Function.Is == api::Trait::FollowsOpenGL && S.isZero(C[Role::WaitCount]) &&
        !S.Program.Uses.NamesOpenGLEvents)
      Report(C.Where,
             "OpenGL is flushed, but not finished, before its objects are acquired; call glFinish, "
             "or check for {0}",
             api::OpenGLEvents)
          .category(Category::Portability)
          .note(Flush, "flushed here");
  }

  static void judge(const Object &Memory, SiteId Where, const std::string &Name, const State &S,
                    Reporter &Report) {
    const CallRecord &Since = S.Calls[S.Facts.id<CallId>(Away, Memory.whole().Id)];
    if (!Since.Code || !S.mode().isNormal())
      return;
    const bool IsNew = Since.action() == api::Action::Create;
    Report(Where, "{0} is shared with another API, and is used {1}; acquire it first", Name,
           IsNew ? "before it is acquired" : "after it was released to that")
        .note(Since.Where, IsNew ? "created here" : "released here")
        .causedBy(Since.Where);
  }

  void onUse(const Use &U, const State &S, Reporter &Report) override {
    if (U.As != Use::Unmap)
      judge(*U.Memory, U.By->Where, U.Name, S, Report);
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    if (C.Function.Does == api::Action::Acquire)
      acquire(C, S, Report);
    else if (C.Function.Does == api::Action::HandBack)
      S.forEachListed(C, [&](Value Handle) {
        // One that came from outside may be acquired again by unseen code that has it too.
        if (const Object *Listed = S.Objects.of(Handle);
            Listed && Listed->MadeAt && !Listed->Escaped)
          giveAway(*Listed, C, S);
      });
  }

  llvm::SetVector<Sym> Shared;
};

const Register<InteropAcquire>
    InteropAcquireRule({"opencl-interop-acquire", Category::Correctness,
                        "Memory that is shared with another API is used while it is not acquired"});

} // namespace
} // namespace cllint::rules
