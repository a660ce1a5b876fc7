#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Each array holds a size_t for every dimension, and the groups have to tile the whole.
class WorkSize final : public Check {
  /// From OpenCL C 2.0 on, the last group may be smaller, unless the build says otherwise.
  static bool needsEvenGroups(const ProgramData &Program) {
    return !Program.Builds.empty() && llvm::all_of(Program.Builds, [](const Text &Build) {
      const std::optional<std::string> Known = Build.whole();
      if (!Known)
        return false;
      const llvm::StringRef Given = *Known, Version = Given.split("-cl-std=").second;
      if (Given.contains("-cl-arm-non-uniform-work-group-size"))
        return false;
      return Version.empty() || Version.starts_with("CL1") ||
             Given.contains("-cl-uniform-work-group-size");
    });
  }

  static bool checkArray(const Call &C, Role Array, int64_t Dimensions, const State &S,
                         Reporter &Report) {
    if (!C.has(Array) || S.isZero(C[Array]))
      return false;
    const ir::Argument &Given = S.described(C, Array);
    const std::string Name = quoted(C.spelling(Array), "a work size");
    const std::optional<int64_t> Room = S.constant(S.room(C[Array]));
    if (S.constant(C[Array]) || Given.Form == ir::Argument::Number)
      Report(C.Where, "{0} is a number, but {1} takes an array of size_t; pass the address of one",
             Name, C.name());
    else if (Given.Pointee.Size > 1 && Given.Pointee.Size < S.wordSize())
      Report(C.Where,
             "{0} has elements of {1} bytes, but {2} reads them as size_t; change their type", Name,
             Given.Pointee.Size, C.name());
    else if (Room && *Room < Dimensions * S.wordSize())
      Report(C.Where,
             "the launch has {0} dimensions, but {1} holds only {2}; give it one size for each",
             Dimensions, Name, *Room / S.wordSize());
    else
      return false;
    return true;
  }

  static void checkDimension(const Call &C, int64_t Index, const State &S, Reporter &Report) {
    // A dimension that the launch does not have is 1 long.
    const bool Has = !Index || Index < S.constant(C[Role::Dimensions]);
    if (!Has && !S.isNonZero(C[Role::LocalSize]))
      return;
    const Value Local = Has ? S.entry(C[Role::LocalSize], Index, S.sizeType()) : S.number(1),
                Global = Has ? S.entry(C[Role::GlobalSize], Index, S.sizeType()) : Local;
    if (S.wasNeverSet(Global) || S.wasNeverSet(Local))
      return void(Report(C.Where, "the {0} size in dimension {1} has never been set",
                         S.wasNeverSet(Global) ? "global" : "local", Index)
                      .onEveryPath());
    const std::optional<int64_t> Group = S.constant(Local), All = S.constant(Global);
    const Object *Kernel = S.Objects.of(C[Role::Kernel]);
    const Object *Program = Kernel ? S.Objects.of(Kernel->Source) : nullptr;
    const kernels::Signature *Source = Kernel ? Kernel->kernel().signature() : nullptr;
    if (Source && Source->RequiredGroup && Group > 0 && Group != (*Source->RequiredGroup)[Index])
      Report(C.Where,
             "the local size in dimension {0} is {1}, but '{2}' requires {3}; pass that size",
             Index, *Group, Source->Name, (*Source->RequiredGroup)[Index])
          .note(Source->Where, "declared with reqd_work_group_size here");
    else if (Group == 0 && All != 0)
      Report(C.Where,
             "the local size in dimension {0} is 0; pass a size for every dimension, or NULL to "
             "let the driver choose",
             Index)
          .onEveryPath();
    else if (Group <= 0 || !Program || !needsEvenGroups(Program->program()))
      return;
    else if (All > 0 && *All % *Group)
      Report(C.Where,
             "the local size {0} does not divide the global size {1}{2}; round the global size up, "
             "and test the bound in the kernel",
             *Group, *All,
             S.constant(C[Role::Dimensions]) > 1 ? " in dimension " + std::to_string(Index) : "");
    // A multiple of less than a group may be meant for vectors, and say nothing of groups.
    else if (const int64_t Step = S.granule(Global); Step > *Group && Step % *Group)
      Report(C.Where,
             "the global size is made a multiple of {0}, which the local size {1} does not divide; "
             "use one number for both",
             Step, *Group)
          .onEveryPath();
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    if (!C.has(Role::Dimensions))
      return;
    const std::optional<int64_t> Dimensions = S.constant(C[Role::Dimensions]);
    if (Dimensions == 0)
      return void(Report(C.Where, "the launch has 0 dimensions, which is an error; pass 1, 2 or 3")
                      .onEveryPath());
    // An NDRange has a 1 in each dimension that it was not given.
    if (const std::optional<int64_t> Own = S.constant(C[Role::OffsetDimensions]);
        Own > 0 && Own < Dimensions)
      return void(Report(C.Where,
                         "the offset has {0} of the launch's {1} dimensions, and is 1 in the rest; "
                         "give it all, or pass cl::NullRange",
                         *Own, *Dimensions));
    for (const Role Array : {Role::GlobalOffset, Role::GlobalSize, Role::LocalSize})
      if (checkArray(C, Array, Dimensions.value_or(1), S, Report))
        return;
    for (int64_t Index = 0; Index < (Dimensions ? 3 : 1); ++Index)
      checkDimension(C, Index, S, Report);
  }
};

const Register<WorkSize> WorkSizeRule({"opencl-work-size", Category::Correctness,
                                       "The sizes of a launch are malformed, or do not divide"});

} // namespace
} // namespace cllint::rules
