#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// clSetKernelArg copies `size` bytes from an address. Its SVM sibling takes the pointer itself.
class KernelArgValue final : public Check {
public:
  explicit KernelArgValue(const Options &Given) : Strict(Given.Strict) {}

private:
  static void checkSvm(const Call &C, const State &S, Reporter &Report) {
    const Value Given = C[Role::SvmPointer];
    const std::string Name = quoted(C.spelling(Role::SvmPointer), "the value");
    if (S.kindOf(Given) != api::ObjectKind::None)
      Report(C.Where, "{0} is a {1}, but {2} takes it for a pointer to shared memory; {3}", Name,
             api::typeName(S.kindOf(Given)), C.name(),
             C.Code.From == ir::Origin::Binding ? "pass its size and its address"
                                                : "use clSetKernelArg");
    else if (const ir::Argument &Written = *C.find(Role::SvmPointer);
             Written.Form == ir::Argument::AddressOf && Written.Extent &&
             Written.Pointee.Is == ir::Type::Pointer && !S.Svm.at(Given) &&
             S.Svm.at(S.entry(Given, 0)))
      Report(C.Where,
             "{0} is the address of the pointer, but {1} takes the pointer itself; remove the '&'",
             Name, C.name());
  }

  static bool checkAddress(const Call &C, const std::string &Name, const State &S,
                           Reporter &Report) {
    const Value Given = C[Role::ArgumentValue];
    const ir::Argument &Written = *C.find(Role::ArgumentValue);
    const bool IsHandle = S.kindOf(Given) != api::ObjectKind::None;
    if (!IsHandle && Written.Form != ir::Argument::Number && !S.constant(Given).value_or(0))
      return false;
    // A local or null argument is the one that takes no address.
    if (!IsHandle && S.constant(Given) == 0)
      return true;
    Draft &D = Report(C.Where, "{0} is {1}, but {2} takes the address of the value; add '&'", Name,
                      IsHandle ? "the handle itself" : "a number", C.name());
    if (IsHandle && S.constant(C[Role::ArgumentSize]) == S.wordSize())
      D.fix(C, Rewrite::PassHandleByAddress);
    return true;
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    if (C.Function.Does != api::Action::SetArgument)
      return;
    if (C.has(Role::SvmPointer))
      return checkSvm(C, S, Report);
    const std::string Name = quoted(C.spelling(Role::ArgumentValue), "the value");
    if (!C.has(Role::ArgumentValue) || checkAddress(C, Name, S, Report))
      return;
    const Value Given = C[Role::ArgumentValue], Size = C[Role::ArgumentSize];
    const ir::Argument &Value = S.described(C, Role::ArgumentValue);
    const bool Scalar = Value.isScalar() &&
                        (S.constant(Size) == Value.Pointee.Size || !S.isWholeVariable(Given, Size));
    const std::optional<int64_t> Bytes = S.constant(Size);
    const std::optional<int64_t> Room = Scalar ? Value.Pointee.Size : S.constant(S.room(Given));
    if (Scalar && Value.Pointee.Is == ir::Type::Handle &&
        (Bytes ? Bytes != Room : S.isMultiple(Size)))
      Report(C.Where, "{0} is a {1}, so the size must be sizeof({1}), whatever the object holds",
             Name, api::typeName(Value.Pointee.Object));
    else if ((Room && Bytes > Room) ||
             (Bytes && !Scalar && !Value.Extent && S.cutsScalar(Given, *Bytes)))
      Report(C.Where,
             "the size is {0}, but {1} {2}, so the kernel gets stray memory; pass the value's own "
             "size, or a value of the kernel's type",
             *Bytes, Name,
             Room && *Room < *Bytes ? "has only " + S.bytes(S.number(*Room), "") : "is smaller");
    else if (Scalar && Bytes > 0 && Bytes < Room)
      Report(C.Where,
             "the size is {0}, but {1} has {2} bytes; {3}, so pass a variable of the kernel's type",
             *Bytes, Name, *Room,
             Value.Pointee.Is == ir::Type::Float
                 ? "a part of it is no number"
                 : "its first bytes are its value only on a little-endian host")
          .category(Category::Portability);
    else if (Scalar && Value.Pointee.Is == ir::Type::Pointer && S.isHostData(S.entry(Given, 0)) &&
             !S.Svm.at(S.entry(Given, 0)))
      Report(C.Where,
             "{0} points to host memory, which a kernel cannot reach; put the data in a buffer, "
             "and pass that",
             Name);
    else if (Scalar && !Value.Pointee.isAddress() && S.mode().isNormal() &&
             S.wasNeverSet(S.entry(Given, 0, Value.Pointee)))
      Report(C.Where, "{0} has never been set, so the kernel gets stray memory; set it first", Name)
          .onEveryPath();
    else if (Scalar && Value.Pointee.Is == ir::Type::Handle && C.has(Role::ArgumentSize) &&
             C.find(Role::ArgumentSize)->Form == ir::Argument::NumberSize)
      Report(C.Where,
             "{0} is a {1}, whose size is that of these numbers only on a {2}-bit host; pass "
             "sizeof({1})",
             Name, api::typeName(Value.Pointee.Object), 8 * S.wordSize())
          .category(Category::Portability);
    else if (Strict && Scalar &&
             (Value.PointeeWidth == ir::Argument::Long ||
              Value.PointeeWidth == ir::Argument::Shrinks))
      Report(C.Where,
             "{0} has 4 bytes on {1}, but no type of a kernel follows the host; declare it as "
             "cl_{2}long",
             Name,
             Value.PointeeWidth == ir::Argument::Long ? "Windows and on a 32-bit host"
                                                      : "a 32-bit host",
             Value.Pointee.Is == ir::Type::Unsigned ? "u" : "")
          .category(Category::Portability);
  }

  /// Also reports integers whose size differs between hosts.
  const bool Strict;
};

const Register<KernelArgValue>
    KernelArgValueRule({"opencl-kernel-arg-value", Category::Correctness,
                        "A kernel argument's value or size is not that of the variable"});

} // namespace
} // namespace cllint::rules
