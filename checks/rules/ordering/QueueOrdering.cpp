#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Commands on different queues, or on an out-of-order one, are ordered only by events, barriers
/// and the host's waits.
class QueueOrdering final : public Check {
  static bool isWhole(const Use &U, const State &S) {
    if (U.As == Use::Kernel)
      return !U.Run->IsPartial;
    return S.isZero(U.Start) &&
           (U.Memory->memory().Size == Unknown ? !S.constant(U.Bytes)
                                               : S.areEqual(U.Bytes, U.Memory->memory().Size));
  }

  /// A program that fetches a buffer after a launch expects a kernel of unknown source to write it.
  static bool conflict(const Use &Earlier, const Use &Later, const State &S) {
    const bool Fetches = Earlier.As == Use::Kernel && !Earlier.Parameter && Earlier.MayWrite &&
                         Later.As != Use::Kernel && Later.Reads;
    const auto MaySkip = [](const Use &U) { return U.Parameter && !U.Reads && !U.Writes; };
    if ((!Earlier.Writes && !Later.Writes && !Fetches) || MaySkip(Earlier) || MaySkip(Later))
      return false;
    if (Earlier.As != Use::Kernel && Later.As != Use::Kernel && Earlier.Memory == Later.Memory)
      return S.overlap(Earlier.Start, Earlier.Bytes, Later.Start, Later.Bytes);
    // One kernel, launched twice, is usually told by its arguments to work on different parts.
    if (!isWhole(Earlier, S) || !isWhole(Later, S) ||
        (Later.Run && Earlier.Run && &Later.Run->Kernel == &Earlier.Run->Kernel))
      return false;
    return !Earlier.Parameter || !Later.Parameter || Earlier.Memory != Later.Memory ||
           !S.Touched.mayBeApart(*Earlier.Run, *Earlier.Parameter, *Later.Run, *Later.Parameter);
  }

  static std::string describe(const Use &U, const State &S) {
    return U.As == Use::Kernel ? "the kernel" + U.Run->Kernel.kernel().label()
                               : S.text(S.Calls[U.By->MadeBy].Code->Spelling).str();
  }

  static Position store(const Use &U) {
    return U.Parameter ? U.Parameter->Written.value_or(Position()) : Position();
  }
  static const char *verb(const Use &U) { return U.Writes ? "writes" : U.Reads ? "reads" : "uses"; }

  void onUse(const Use &Later, const State &S, Reporter &Report) override {
    if (Later.Memory->isSvm() && !Later.Memory->isCoarseSvm())
      return;
    llvm::SmallVector<const Object *, 4> Sharing{Later.Memory};
    if (Later.Memory->memory().Parent)
      Sharing.push_back(Later.Memory->memory().Parent);
    Sharing.append(Later.Memory->memory().Parts);
    for (const Object *Each : Sharing)
      S.Commands.forEachPendingUse(*Each, [&](const Use &Earlier) {
        if (Earlier.By == Later.By || Later.By->follows(*Earlier.By) ||
            !conflict(Earlier, Later, S) || S.Commands.mayBeHeldBack(Later.By) ||
            S.Commands.mayBeHeldBack(Earlier.By))
          return;
        const bool OneQueue = Earlier.By->Queue == Later.By->Queue;
        Report(Later.By->Where,
               "{0} {1} {2}, but is not ordered after {3}, which {4} it {5}; "
               "put that command's event in the wait list",
               describe(Later, S), verb(Later), Later.Name, describe(Earlier, S), verb(Earlier),
               OneQueue ? "on the same out-of-order queue" : "on another queue")
            .note(Earlier.By->Where, "the earlier command is enqueued here")
            .note(OneQueue ? Later.By->Queue->MadeAt : NoSite,
                  "the queue is created out of order here")
            .note(store(Earlier.Writes ? Earlier : Later), "the kernel writes it here")
            .causedBy(Earlier.By->Where);
      });
  }
};

const Register<QueueOrdering>
    QueueOrderingRule({"opencl-queue-ordering", Category::Correctness,
                       "Two commands on one memory object can run in either order"});

} // namespace
} // namespace cllint::rules
