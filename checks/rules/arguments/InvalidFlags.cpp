#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// All of a call's flags but those about the host pointer.
class InvalidFlags final : public Check {
  void onCall(const Call &C, const State &S, Reporter &Report) override {
    for (const ir::Argument &Each : C.Code.Arguments) {
      const api::Family Wanted = api::familyOf(Each.Plays);
      if (Wanted == api::Family::None)
        continue;
      if (Each.Logical)
        reportLogical(C, Each, S, Report);
      else if (const llvm::StringRef Stray = C.strayConstant(Each.Plays); !Stray.empty())
        Report(C.Where, "{0} is a {1} constant, but {2} takes {3}{4}", Stray,
               api::typeName(api::familyOf(Stray)), C.name(), api::typeName(Wanted),
               meaning(S.constant(C[Each.Plays]), Wanted));
      else if (Wanted == api::Family::Memory)
        checkMemory(C, S.flags(C, Each.Plays), S, Report);
      else if (Wanted == api::Family::Map)
        checkMap(C, S.flags(C, Each.Plays), Report);
    }
  }

  /// Offers the fix only if the flags would then be valid together.
  static void reportLogical(const Call &C, const ir::Argument &Given, const State &S,
                            Reporter &Report) {
    using namespace api::mem;
    Draft &D = Report(C.Where, "flags are joined with a logical operator, which gives 1; use '|'");
    uint64_t Meant = 0;
    for (const ir::TextId Each : Given.Constants)
      Meant |= api::valueOf(S.text(Each));
    const auto HasSeveral = [&](uint64_t Group) { return std::popcount(Meant & Group) > 1; };
    const bool NeedsPointer = Meant & (UseHostPtr | CopyHostPtr);
    bool Clash = !C.strayConstant(Given.Plays).empty();
    if (Given.Plays == Role::MapFlags)
      Clash |= Meant & api::map::Invalidate && Meant != api::map::Invalidate;
    else if (api::familyOf(Given.Plays) == api::Family::Memory)
      Clash |= HasSeveral(KernelAccess) || HasSeveral(api::mem::HostAccess) ||
               (Meant & UseHostPtr && HasSeveral(HostPtr)) ||
               NeedsPointer == (!C.has(Role::HostPointer) || S.isZero(C[Role::HostPointer]));
    if (!Clash)
      D.fix(C, Rewrite::JoinFlagsBitwise);
  }

  static std::string meaning(std::optional<int64_t> Given, api::Family As) {
    return Given ? " and reads these bits as " + api::spell(As, *Given) : "";
  }

  static void checkMemory(const Call &C, Bits Flags, const State &S, Reporter &Report) {
    using namespace api::mem;
    const auto Spell = [](uint64_t Set) { return api::spell(api::Family::Memory, Set); };
    for (const uint64_t Group : {KernelAccess, api::mem::HostAccess})
      if (std::popcount(Flags.Ones & Group) > 1)
        Report(C.Where, "{0} exclude each other; keep one{1}", Spell(Flags.Ones & Group),
               Group == KernelAccess ? ", or use CL_MEM_READ_WRITE" : "");
    if (const uint64_t Stray = Flags.Ones & (HostPtr | api::mem::HostAccess);
        Stray && C.has(Role::SvmFlags))
      Report(C.Where, "{0} does not take {1}, and returns NULL; remove it", C.name(), Spell(Stray));
    if (Flags.has(SvmAtomics) && Flags.lacks(SvmFineGrain))
      Report(C.Where, "CL_MEM_SVM_ATOMICS needs CL_MEM_SVM_FINE_GRAIN_BUFFER; add it");

    const Object *Parent = C.has(Role::BufferRegion) ? S.Objects.of(C[Role::Parent]) : nullptr;
    if (!Parent)
      return;
    for (const uint64_t Group : {KernelAccess, api::mem::HostAccess}) {
      const uint64_t Limit = Parent->memory().Flags.Ones & Group & ~ReadWrite;
      const uint64_t Asked = Flags.Ones & Group & ~HostNoAccess;
      if (Limit && Asked && Limit != Asked)
        Report(C.Where, "a sub-buffer cannot be {0} when its buffer is {1}; narrow it, or pass 0",
               Spell(Asked), Spell(Limit))
            .note(Parent->MadeAt, "the buffer is created here");
    }
  }

  static void checkMap(const Call &C, Bits Flags, Reporter &Report) {
    using namespace api::map;
    if (Flags.has(Invalidate) && Flags.hasAny(Read | Write))
      Report(C.Where, "CL_MAP_WRITE_INVALIDATE_REGION cannot be combined with {0}; choose one",
             api::spell(api::Family::Map, Flags.Ones & (Read | Write)));
    else if (Flags.lacks(UINT64_MAX))
      Report(C.Where, "map flags of 0 promise neither reading nor writing; pass CL_MAP_READ, "
                      "CL_MAP_WRITE or both")
          .category(Category::Portability)
          .onEveryPath();
  }
};

const Register<InvalidFlags>
    InvalidFlagsRule({"opencl-invalid-flags", Category::Correctness,
                      "Flags that exclude each other, or that belong to another parameter"});

} // namespace
} // namespace cllint::rules
