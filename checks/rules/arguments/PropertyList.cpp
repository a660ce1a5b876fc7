#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// OpenCL reads pairs until it comes to a name of 0.
class PropertyList final : public Check {
  /// Every name, a vendor's too, is at least this; every core flag is less.
  static constexpr int64_t FirstName = 0x1000;

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    const Value List = C[Role::Properties];
    if (!C.has(Role::Properties) || S.isZero(List))
      return;
    // The oldest lists are of intptr_t.
    const ir::Type Word =
        C.Function.Makes <= api::ObjectKind::Context || C.Function.Name == "clCreatePipe"
            ? S.sizeType()
            : opencl::FlagsType;
    const ir::Argument &Given = S.described(C, Role::Properties);
    const std::string Name = quoted(C.spelling(Role::Properties), "the property list");
    if (S.constant(List))
      return void(Report(
          C.Where, "{0} is given a number where it takes a list; pass names and values, then 0",
          C.name()));
    if (Given.Pointee.Size > 1 && Given.Pointee.Size < Word.Size)
      return void(Report(
          C.Where,
          "{0} has entries of {1} bytes, but {2} reads entries of {3}; use the API's own type",
          Name, Given.Pointee.Size, C.name(), int{Word.Size}));
    const std::optional<int64_t> Room = Given.Pointee.Size && Given.Extent > Given.Pointee.Size
                                            ? Given.Extent
                                            : S.constant(S.room(List));
    llvm::SmallVector<int64_t, 8> Seen;
    for (int64_t Index = 0; Index < limits::ListedHandles; Index += 2) {
      if ((Room && *Room < (Index + 1) * Word.Size) || S.wasNeverSet(S.entry(List, Index, Word)))
        return void(Report(
            C.Where, "{0} does not end in 0, so {1} reads past it; add a 0 after the last value",
            Name, C.name()));
      const int64_t Key = S.constant(S.entry(List, Index, Word)).value_or(0);
      if (!Key)
        return;
      if (Key > 0 && Key < FirstName)
        return void(Report(C.Where, "{0} has {1} where the name of a property belongs; {2}", Name,
                           Key,
                           C.Function.Makes == api::ObjectKind::Queue
                               ? "flags go after CL_QUEUE_PROPERTIES, and a 0 after them"
                               : "give each value its name first"));
      if (llvm::is_contained(Seen, Key))
        return void(Report(
            C.Where, "{0} names the property {1:X} twice, which is an error; keep one", Name, Key));
      Seen.push_back(Key);
    }
  }
};

const Register<PropertyList>
    PropertyListRule({"opencl-property-list", Category::Correctness,
                      "A property list is not name and value pairs that end in 0"});

} // namespace
} // namespace cllint::rules
