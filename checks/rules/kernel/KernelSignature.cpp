#include "rules/Rule.h"

namespace cllint::rules {
namespace {

using kernels::Parameter;

/// No compiler sees both the call that sets an argument and the kernel that takes it.
class KernelSignature final : public Check {
  bool spansCalls() const override { return true; }

  /// What the host passes, as the kind of parameter that it suits.
  static Parameter::Kind given(const Call &C, const State &S) {
    if (C.has(Role::SvmPointer))
      return S.kindOf(C[Role::SvmPointer]) == api::ObjectKind::None ? Parameter::Buffer
                                                                    : Parameter::Unknown;
    if (S.isZero(C[Role::ArgumentValue]))
      return Parameter::Local;
    const ir::Argument &Value = S.described(C, Role::ArgumentValue);
    const Object *O = S.Objects.of(S.boundHandle(C));
    switch (Value.Pointee.Size ? Value.Pointee.Object : api::ObjectKind::None) {
    case api::ObjectKind::Memory:
      return !O                                          ? Parameter::Buffer
             : O->isImage()                              ? Parameter::Image
             : O->memory().Form == api::MemoryForm::Pipe ? Parameter::Pipe
                                                         : Parameter::Buffer;
    case api::ObjectKind::Sampler:
      return Parameter::Sampler;
    case api::ObjectKind::Queue:
      return Parameter::Queue;
    default:
      return Value.isScalar() && !Value.Pointee.isAddress() ? Parameter::Value : Parameter::Unknown;
    }
  }

  static const char *nameOf(Parameter::Kind Kind) {
    constexpr const char *Names[] = {"",         "a value",   "a buffer", "local memory",
                                     "an image", "a sampler", "a pipe",   "a queue"};
    return Names[Kind];
  }

  static std::string typed(const Parameter &P) {
    return (llvm::StringRef("aeio").contains(P.Type.front()) ? "an '" : "a '") + P.Type + "'";
  }

  static bool isMemory(Parameter::Kind Kind) {
    return Kind == Parameter::Buffer || Kind == Parameter::Image || Kind == Parameter::Pipe;
  }

  /// What is wrong, to follow the parameter's name; nothing if the argument fits.
  static std::string complaint(const Call &C, const Parameter &Takes, const State &S) {
    Parameter::Kind Given = given(C, S);
    // Code that other languages call keeps its handles in integers.
    if (const ir::Type Ty = Given == Parameter::Value ? S.described(C, Role::ArgumentValue).Pointee
                                                      : ir::Type{ir::Type::Float};
        Takes.Is > Parameter::Value && Ty.Is != ir::Type::Float && Ty.Size == S.wordSize() &&
        !S.constant(S.entry(C[Role::ArgumentValue], 0, Ty)).value_or(0))
      Given = Parameter::Unknown;
    const std::optional<int64_t> Size = S.constant(C[Role::ArgumentSize]);
    const std::string Name =
        quoted(C.spelling(C.has(Role::SvmPointer) ? Role::SvmPointer : Role::ArgumentValue),
               "the argument");
    // A null value is also how a null buffer is passed.
    if (Takes.Is == Parameter::Unknown ||
        (Given == Parameter::Local && Takes.Is == Parameter::Buffer &&
         (Size ? *Size == S.wordSize() : !S.isMultiple(C[Role::ArgumentSize]))))
      return "";
    if (Takes.Is == Parameter::Local)
      return Given == Parameter::Local ||
                     (Given == Parameter::Unknown && !S.isNonZero(C[Role::ArgumentValue]))
                 ? ""
                 : "is local memory, but is given " + Name + "; pass its size in bytes, and NULL";
    const Object *O = S.Objects.of(S.boundHandle(C));
    const bool Unsure =
        isMemory(Given) && isMemory(Takes.Is) && !C.has(Role::SvmPointer) && !(O && O->MadeAt);
    if (Given != Parameter::Unknown && Given != Takes.Is && !Unsure)
      return llvm::formatv("is {0}, but {1}; pass what the kernel takes", nameOf(Takes.Is),
                           Given == Parameter::Local
                               ? "is given no value, as if it were local memory"
                               : Name + " is " + nameOf(Given));
    if (const api::ImageType Shape = O ? O->memory().Image.Type : Takes.Shape;
        Shape != Takes.Shape && Shape != api::ImageType::Unknown &&
        Takes.Shape != api::ImageType::Unknown)
      return llvm::formatv("is an {0}, but {1} is an {2}; pass what the kernel takes",
                           api::typeName(Takes.Shape), Name, api::typeName(Shape));
    if (!C.has(Role::ArgumentValue))
      return "";
    // A size that is not the variable's own is a fault in the value.
    const ir::Argument &Value = S.described(C, Role::ArgumentValue);
    const int64_t Wanted = Takes.Is == Parameter::Value ? Takes.Size : S.wordSize();
    if (!Size || (Value.isScalar() && Value.Pointee.Size == Wanted && Size != Wanted) ||
        S.cutsScalar(C[Role::ArgumentValue], *Size))
      return "";
    if (Wanted && Size != Wanted)
      return llvm::formatv("{0} of {1}, but the size is {2}; pass {3}",
                           Takes.Is == Parameter::Value ? "is " + typed(Takes) : "takes a handle",
                           S.bytes(S.number(Wanted), ""), *Size,
                           Takes.Is == Parameter::Value ? "a value of that type"
                                                        : "the object's handle");
    const bool Floating = Value.Pointee.Is == ir::Type::Float;
    if (Given == Parameter::Value &&
        Takes.Holds == (Floating ? Parameter::Integer : Parameter::Floating) &&
        Value.Pointee.Size == Wanted &&
        !S.isZero(S.entry(C[Role::ArgumentValue], 0, Value.Pointee)))
      return llvm::formatv("is {0}, but {1} is {2}, whose bits the kernel gets unconverted; "
                           "pass a value of that type",
                           typed(Takes), Name, Floating ? "a floating-point number" : "an integer");
    return "";
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    const Object *Kernel =
        C.Function.Does == api::Action::SetArgument ? S.Objects.of(C[Role::Kernel]) : nullptr;
    const kernels::Signature *Source = Kernel ? Kernel->kernel().signature() : nullptr;
    const std::optional<int64_t> Index = Source ? S.constant(C[Role::ArgumentIndex]) : std::nullopt;
    // A constant index shows its fault in the first iteration.
    if (!Index || S.Stack.isInSupposedIteration())
      return;
    // The conditions that choose among many kernels are tied to later ones in ways that are not
    // seen.
    const auto Narrow = [&](Draft &D) {
      if (C.alternatives(Role::Kernel) > 2)
        D.onEveryPath();
    };
    if (static_cast<uint64_t>(*Index) >= Source->MostParameters) {
      Narrow(Report(C.Where,
                    "'{0}' has {1} parameter{2}, so there is no argument {3}; remove the call, or "
                    "correct "
                    "its index",
                    Source->Name, Source->MostParameters, Source->MostParameters == 1 ? "" : "s",
                    *Index)
                 .note(Source->Where, "the kernel is defined here"));
    } else if (const Parameter *Takes = Kernel->kernel().parameter(Index)) {
      if (const std::string Wrong = complaint(C, *Takes, S); !Wrong.empty())
        Narrow(Report(C.Where, "parameter {0} of '{1}', {2}, {3}", *Index, Source->Name,
                      quoted(Takes->Name, "unnamed"), Wrong)
                   .note(Takes->Where, "declared here"));
    }
  }
};

const Register<KernelSignature>
    KernelSignatureRule({"opencl-kernel-signature", Category::Correctness,
                         "An argument does not fit the kernel's parameter"});

} // namespace
} // namespace cllint::rules
