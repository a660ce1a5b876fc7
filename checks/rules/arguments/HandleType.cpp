#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// C converts `void *` to any handle and back with no warning.
class HandleType final : public Check {
  void onCall(const Call &C, const State &S, Reporter &Report) override {
    for (const ir::Argument &Each : C.Code.Arguments) {
      const api::ObjectKind Wanted = api::objectOf(Each.Plays);
      if (Wanted == api::ObjectKind::None)
        continue;
      const Value Given = C[Each.Plays];
      const std::string Name = quoted(C.spelling(Each.Plays), "the argument");
      const api::ObjectKind Kind = S.kindOf(Given);
      if (S.isHostData(Given) || (Kind == api::ObjectKind::None && isAlsoData(C, Given, S)))
        Report(C.Where, "{0} points to host memory, but {1} takes a {2} here; pass the handle",
               Name, C.name(), api::typeName(Wanted));
      else if (Kind != api::ObjectKind::None && Kind != Wanted)
        Report(C.Where, "{0} is a {1}, but {2} takes a {3} here", Name, api::typeName(Kind),
               C.name(), api::typeName(Wanted))
            .note(S.Objects.of(Given) ? S.Objects.of(Given)->MadeAt : NoSite, "created here");
      else if (Wanted == api::ObjectKind::Memory && Kind == api::ObjectKind::None)
        checkCast(C, Each, Name, S, Report);
      else if (Wanted == api::ObjectKind::Memory)
        checkForm(C, Each.Plays, Name, S, Report);
    }
  }

  /// Code that was ported from CUDA keeps its handles as `float *`. So the type alone shows
  /// nothing, unless the function has made a buffer that it never uses, or never fills for its
  /// kernel to read.
  void checkCast(const Call &C, const ir::Argument &Given, const std::string &Name, const State &S,
                 Reporter &Report) {
    if (Given.Pointee.Size <= 1 || Given.Pointee.isAddress() || !C.Function.enqueues() ||
        !S.isFromCaller(C[Given.Plays]))
      return;
    for (const Object &Meant : S.Objects.all())
      if (Meant.Kind == api::ObjectKind::Memory && Meant.MadeAt &&
          S.Stack.shareFrame(Meant.MadeAt, C.Where) && !S.Contents.timesUsed(Meant) &&
          !S.Mappings.timesMapped(Meant) && !S.isWithinReach(Meant.Id))
        return void(
            Report(C.Where,
                   "{0} is declared as a pointer to data, but {1} takes a cl_mem here; pass {2}",
                   Name, C.name(), quoted(S.Objects.nameOf(Meant), "the buffer"))
                .note(Meant.MadeAt, "the buffer is created here")
                .unless([this, &Meant, &S] {
                  return Meant.Escaped || Filled.contains(Meant.Id) ||
                         (S.Contents.timesUsed(Meant) &&
                          !(Meant.memory().Flags.has(api::mem::ReadOnly) &&
                            Meant.memory().Flags.lacks(api::mem::UseHostPtr |
                                                       api::mem::CopyHostPtr)));
                }));
  }

  void onUse(const Use &U, const State &, Reporter &) override {
    if (U.Writes || U.As == Use::Map)
      Filled.insert(U.Memory->Id);
  }

  static void checkForm(const Call &C, Role Plays, const std::string &Name, const State &S,
                        Reporter &Report) {
    const Object *Given = S.Objects.of(C[Plays]);
    const api::Side *End = std::ranges::find(api::Sides, Plays, &api::Side::Object);
    const bool TakesImage = End != std::end(api::Sides) && C.Function.hasImageAt(*End);
    const bool TakesEither = !C.Function.has(Role::Size) && !C.Function.has(Role::Region) &&
                             !C.Function.has(Role::BufferRegion);
    if (Given && Given->MadeAt && !TakesEither && Given->isImage() != TakesImage)
      Report(C.Where, "{0} is {1}, but {2} takes {3} here", Name,
             TakesImage ? "a buffer" : "an image", C.name(), TakesImage ? "an image" : "a buffer")
          .note(Given->MadeAt, "created here")
          .onEveryPath();
  }

  static bool isAlsoData(const Call &C, Value Handle, const State &S) {
    return S.isZero(S.distance(Handle, C[Role::HostSource])) ||
           S.isZero(S.distance(Handle, C[Role::HostTarget]));
  }

  void onHostAccess(const HostAccess &Access, const State &S, Reporter &Report) override {
    // A handle where its address belongs is a fault in a kernel's argument, not in a type.
    if (S.kindOf(Access.Address) != api::ObjectKind::Memory ||
        (Access.By && Access.By->Function.Does == api::Action::SetArgument))
      return;
    const Object *O = S.Objects.of(Access.Address);
    Report(Access.Where,
           "{0} is a cl_mem, but is {1} as if it pointed to the data; map the buffer, "
           "or transfer to and from host memory",
           quoted(Access.Spelling, "this"), Access.verb())
        .note(O ? O->MadeAt : NoSite, "created here")
        .causedBy(O ? O->MadeAt : NoSite);
  }

  llvm::DenseSet<Sym> Filled;
};

const Register<HandleType> HandleTypeRule({"opencl-handle-type", Category::Correctness,
                                           "Host data is passed as a handle, or a handle as data"});

} // namespace
} // namespace cllint::rules
