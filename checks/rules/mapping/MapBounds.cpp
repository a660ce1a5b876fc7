#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// A map's result points at the offset that was asked for, and is good for the size alone.
class MapBounds final : public Check {
  bool spansCalls() const override { return true; }

  void onHostAccess(const HostAccess &Access, const State &S, Reporter &Report) override {
    const Mapping *M = S.Mappings.at(Access.Address);
    if (!M || !M->MadeBy || M->Size == Unknown || Access.How == HostAccess::Pass ||
        !S.Mappings.isOpen(*M))
      return;
    const Value At = S.offsetOf(Access.Address);
    const std::string Name = quoted(Access.Spelling, "a mapped region");
    const bool Beyond = S.exceeds(S.add(At, Access.Bytes), M->Size);
    if (!S.isZero(M->Offset) && S.areEqual(At, M->Offset) &&
        (Beyond ||
         (!M->Touched && (S.constant(At) ? S.Stack.isInLoopSince(M->MadeBy)
                                         : !S.isAtLeast(M->Size, At) && !S.isLess(At, M->Size)))))
      Report(Access.Where,
             "{0} is {1} at the map's own offset, but already points there; index it from 0", Name,
             Access.verb())
          .note(M->MadeAt, "mapped here")
          .causedBy(M->MadeAt);
    else if (Beyond || S.constant(At).value_or(0) < 0)
      Report(Access.Where, "{0} is {1} outside {2} that were mapped; map a range that covers it",
             Name, Access.verb(), "the " + S.bytes(M->Size, "bytes"))
          .note(M->MadeAt, "mapped here")
          .causedBy(M->MadeAt);
  }

  void onLastAccess(const HostAccess &Access, const State &S, Reporter &Report) override {
    const Mapping *M = S.Mappings.at(Access.Address);
    Value End = S.add(S.offsetOf(Access.Address), Access.Bytes);
    // Shared virtual memory is mapped in place, so its offsets count from the allocation.
    if (const Object *Svm = S.Svm.at(Access.Address); Svm && Svm->isCoarseSvm()) {
      M = S.Mappings.openOn(*Svm).only();
      if (!M)
        return;
      End = S.add(End, S.times(M->Offset, -1));
    }
    if (!M || !M->MadeBy || !S.Mappings.isOpen(*M) || !S.exceeds(End, M->Size))
      return;
    if (const int64_t Element = S.constant(Access.Bytes).value_or(0);
        S.areEqual(End, S.times(M->Size, Element)))
      Report(Access.Where,
             "{0} is {1} as elements of {2} bytes, but the map's size counts the buffer's "
             "elements; multiply it by their size",
             quoted(Access.Spelling, "a mapped region"), Access.verb(), Element)
          .note(M->MadeAt, "mapped here")
          .causedBy(M->MadeAt);
    else
      Report(Access.Where,
             "the last iteration takes {0} outside the {1} that were mapped; correct the loop's "
             "bound, or map a range that covers it",
             quoted(Access.Spelling, "a mapped region"), S.bytes(M->Size, "bytes"))
          .note(M->MadeAt, "mapped here")
          .causedBy(M->MadeAt);
  }
};

const Register<MapBounds> MapBoundsRule({"opencl-map-bounds", Category::Correctness,
                                         "A mapped pointer is used outside the mapped range"});

} // namespace
} // namespace cllint::rules
