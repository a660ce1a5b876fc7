#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Null, 0, or nothing at all, where the call needs a value.
class InvalidArgument final : public Check {
  /// What a pointer in that role is for, if it must not be null.
  static llvm::StringRef needed(Role Plays) {
    switch (Plays) {
    case Role::HostSource:
      return "the data to write";
    case Role::HostTarget:
      return "the destination";
    case Role::Pattern:
      return "the pattern";
    case Role::SourceOrigin:
    case Role::TargetOrigin:
      return "an origin";
    case Role::Region:
    case Role::BufferRegion:
      return "the region";
    case Role::ImageFormat:
      return "the format";
    case Role::ImageDescription:
      return "the descriptor";
    case Role::RowPitchOut:
      return "the place for the row pitch";
    case Role::KernelName:
      return "the kernel's name";
    case Role::PromptCallback:
      return "the callback";
    default:
      return "";
    }
  }

  /// A property may name an object of another API, which then gives the format or the devices.
  static bool mayImport(const Call &C, const State &S) {
    return C.Function.Makes != api::ObjectKind::None && C.has(Role::Properties) &&
           !S.isZero(C[Role::Properties]);
  }

  static void checkEach(const Call &C, const ir::Argument &Given, Value Argument, const State &S,
                        Reporter &Report) {
    const api::ObjectKind Kind = api::objectOf(Given.Plays);
    // A transfer of no bytes may well have no memory, and is for the size's own rule.
    const bool IsEmpty =
        C.has(Role::Size) && (S.constant(C[Role::Size]) == 0 || !S.isKnown(C[Role::Size]));
    if (const llvm::StringRef What = needed(Given.Plays);
        !What.empty() && S.constant(Argument) == 0 && !IsEmpty && !mayImport(C, S))
      Report(C.Where, "{0} is null, but {1} needs {2}", quoted(S.text(Given.Spelling), What),
             C.name(), Given.Spelling ? What : "it")
          .onEveryPath();
    else if (Kind > api::ObjectKind::Device && C.isLiteral(Given.Plays) && S.isZero(Argument) &&
             C.Function.Does != api::Action::Release && C.Code.From == ir::Origin::Direct)
      Report(C.Where, "{0} is given NULL where it needs a {1}", C.name(), api::typeName(Kind));
    else if (Kind == api::ObjectKind::None && Given.Plays > Role::Foreign &&
             Given.Plays != Role::UserData && S.wasNeverSet(Argument) &&
             !S.isSetElsewhere(Argument))
      Report(C.Where, "{0} has never been set when {1} is given it; set it first",
             quoted(S.text(Given.Spelling), quoted(S.nameOfUnset(Argument), "an argument")),
             C.name())
          .onEveryPath();
  }

  /// What is wrong with the arguments together, to follow the function's name.
  static llvm::StringRef complaint(const Call &C, const State &S) {
    const auto IsZero = [&](Role Plays) { return C.has(Plays) && S.constant(C[Plays]) == 0; };
    if (IsZero(Role::Callback) && C.has(Role::UserData) && S.isNonZero(C[Role::UserData]) &&
        !C.Function.enqueues())
      return "is given user data, but no callback; pass NULL for both";
    if (IsZero(Role::ListOut) && IsZero(Role::CountOut) && !C.has(Role::Context))
      return "is given no place for the list, and none for the count; pass at least one";
    if (IsZero(Role::DeviceType))
      return "is given a device type of 0; pass one such as CL_DEVICE_TYPE_ALL";
    if (const int64_t Alignment = S.constant(C[Role::Alignment]).value_or(0);
        Alignment & (Alignment - 1))
      return "is given an alignment that is no power of two; pass one that is, or 0";
    if (C.Code.From != ir::Origin::Direct)
      return "";
    const bool NeedsEntries = C.Function.Does == api::Action::Migrate || C.has(Role::Lengths) ||
                              C.Function.Makes == api::ObjectKind::Context;
    if (NeedsEntries && !mayImport(C, S) && IsZero(Role::Count) &&
        (IsZero(Role::MemoryList) || IsZero(Role::Sources) || IsZero(Role::DeviceList)))
      return "is given an empty list; pass at least one entry";
    if (!C.has(Role::Lengths) || S.constant(C[Role::Count]) == 0)
      return "";
    const Role Texts = C.has(Role::Binary) ? Role::Binary : Role::Sources;
    if (S.baseOf(C[Texts]) && S.constant(S.entry(C[Texts], 0)) == 0)
      return "is given a list whose first entry is null; pass the program's contents";
    if (Texts == Role::Binary && S.constant(S.sourceLength(C, 0)) == 0)
      return "is given a length of 0, which only a source may have; pass the binary's bytes";
    return "";
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    // A list that ends in null is often walked by a count that the analysis has lost.
    if (C.Code.From == ir::Origin::Implicit || !S.mode().isNormal() ||
        S.Stack.isInSupposedIteration())
      return;
    for (const auto &[Given, Argument] : llvm::zip_equal(C.Code.Arguments, C.Arguments))
      S.cases([&] { checkEach(C, Given, Argument, S, Report); });
    if (const llvm::StringRef Wrong = complaint(C, S); !Wrong.empty())
      Report(C.Where, "{0} {1}", C.name(), Wrong).onEveryPath();
  }
};

const Register<InvalidArgument>
    InvalidArgumentRule({"opencl-invalid-argument", Category::Correctness,
                         "An argument is null, 0 or unset where the call needs a value"});

} // namespace
} // namespace cllint::rules
