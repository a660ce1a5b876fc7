#include "rules/Rule.h"
#include "llvm/ADT/StringExtras.h"

namespace cllint::rules {
namespace {

/// Nothing stops a kernel at the end of a buffer, and only the host knows where that is.
class KernelBounds final : public Check {
  bool spansCalls() const override { return true; }

  static std::string tuple(llvm::ArrayRef<int64_t> Numbers) {
    const std::string Joined = llvm::join(llvm::map_range(Numbers, llvm::itostr), ", ");
    return Numbers.size() > 1 ? "(" + Joined + ")" : Joined;
  }

  static std::string example(const Overrun &Shown, const kernels::Access &Made) {
    const std::string Who = Shown.Item.empty() ? "it"
                            : Shown.IsExample ? "with a global size of " + tuple(Shown.GlobalSize) +
                                                    ", work-item " + tuple(Shown.Item)
                                              : "work-item " + tuple(Shown.Item);
    return llvm::formatv("{0}{1} {2} at byte {3}, and there are {4}",
                         Shown.IsExample ? "for example, " : "", Who,
                         Made.Writes ? "writes" : "reads", Shown.Offset, Shown.Room);
  }

  static const char *advice(const Overrun &Shown, const kernels::Access &Made) {
    if (Shown.Offset < 0)
      return "test the index in the kernel";
    if (Shown.Offset + Made.Bytes == Shown.Room * Made.Bytes)
      return "it has one byte for each element, so count bytes in its size, and elements in the "
             "launch";
    return Shown.IsRounded ? "the global size is rounded up, so test the index in the kernel"
                           : "make it larger, or test the index in the kernel";
  }

  static void judge(const Launch &Run, int64_t Index, const State &S, Reporter &Report) {
    const kernels::Signature &Source = *Run.Kernel.kernel().signature();
    const kernels::Parameter &Takes = Source.Parameters[Index];
    const bool IsLocal = Takes.Is == kernels::Parameter::Local;
    const Value Bound = S.Arguments.bound(Run.Kernel, Index);
    const Object *Buffer = IsLocal           ? nullptr
                           : S.Svm.at(Bound) ? S.Svm.at(Bound)
                                             : S.Objects.of(Bound);
    if (!IsLocal && (!Buffer || Buffer->isImage() || S.References.releasedBy(*Buffer)))
      return;
    const Value Room = IsLocal           ? Run.number(Index)
                       : Buffer->isSvm() ? S.room(Bound)
                                         : Buffer->memory().Size;
    for (const kernels::Access &Made : Takes.Indexed) {
      const std::optional<Overrun> Shown = S.Touched.findOverrun(Run, Made, Room);
      // A pointer into the middle of shared memory has more before it.
      if (!Shown ||
          (Shown->Offset < 0 && Buffer && Buffer->isSvm() && !S.isZero(S.offsetOf(Bound))))
        continue;
      const std::string Name =
          quoted(Buffer ? S.Objects.nameOf(*Buffer) : "",
                 (IsLocal ? "the local memory " : "its parameter ") + quoted(Takes.Name, ""));
      Draft &D = Report(Run.Where, "'{0}' {1} {2} of {3}; {4}", Source.Name,
                        Made.Writes ? "writes" : "reads",
                        Shown->Offset < 0 ? "before the start" : "past the end", Name,
                        advice(*Shown, Made))
                     .note(Buffer ? Buffer->MadeAt : NoSite, "created here")
                     .note(Made.Where, example(*Shown, Made));
      // Which of several sizes a buffer has is tied to the launch in ways that may not be seen.
      if (S.isChoice(Room) || S.isChoice(Bound))
        D.onEveryPath();
      return;
    }
  }

  void onLaunch(const Launch &Run, const State &S, Reporter &Report) override {
    const kernels::Signature *Source = Run.Kernel.kernel().signature();
    if (!Source || !S.mode().isNormal())
      return;
    for (size_t Index = 0; Index < Source->Parameters.size(); ++Index)
      if (!Source->Parameters[Index].Indexed.empty())
        S.cases([&] { judge(Run, Index, S, Report); });
  }
};

const Register<KernelBounds>
    KernelBoundsRule({"opencl-kernel-bounds", Category::Correctness,
                      "A launch makes its kernel index past the end of a buffer"});

} // namespace
} // namespace cllint::rules
