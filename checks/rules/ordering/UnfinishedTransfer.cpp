#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Until a command completes, its destination is not filled and its source must stay as it is.
class UnfinishedTransfer final : public Check {
  static bool concernsHost(const Use &U) { return U.As == Use::Transfer || U.As == Use::Map; }

  static std::string command(const Use &U, const State &S) {
    return "the non-blocking " + S.text(S.Calls[U.By->MadeBy].Code->Spelling).str();
  }

  /// Blocking hangs in a callback, and if the command waits for something that the host does later.
  static void offerBlocking(Draft &D, const Use &U, const State &S) {
    if (!S.Commands.mayBeHeldBack(U.By) && !S.Program.Uses.SignalsUserEvents &&
        !S.mayBeInCallback(U.By->Where))
      D.fix(S.Calls[U.By->MadeBy], Rewrite::Block);
    D.causedBy(U.By->Where);
  }

  /// A callback for an earlier state than CL_COMPLETE runs while the command still does.
  void onCall(const Call &C, const State &S, Reporter &Report) override {
    const Object *Event =
        C.has(Role::EventStatus) && C.has(Role::UserData) ? S.Objects.of(C[Role::Event]) : nullptr;
    if (!Event)
      return;
    const Value Callback = S.pick(C[Role::PromptCallback]);
    if (S.constant(C[Role::EventStatus]).value_or(0) == 0)
      return void(AtCompletion.insert(Callback));
    S.Commands.forEachPendingUse(C[Role::UserData], [&](const Use &U) {
      if (U.By == Event->event().Signals && U.Writes &&
          U.Name == quoted(C.spelling(Role::UserData), ""))
        Report(
            C.Where,
            "the callback is given {0} while {1} may still be filling it; set it for CL_COMPLETE",
            U.Name, command(U, S))
            .note(U.By->Where, "enqueued here")
            .unless([this, Callback] { return AtCompletion.contains(Callback); });
    });
  }

  void onHostAccess(const HostAccess &Access, const State &S, Reporter &Report) override {
    if (Access.How == HostAccess::Pass)
      return;
    S.Commands.forEachPendingUse(Access.Address, [&](const Use &U) {
      const bool Fills = U.Writes || U.As == Use::Map;
      if (!concernsHost(U) || (!Fills && Access.How == HostAccess::Read))
        return;
      if (Access.By && Access.By->Function.enqueues() &&
          (!Access.By->Queued || Access.By->Queued->follows(*U.By) ||
           S.Commands.mayBeHeldBack(Access.By->Queued)))
        return;
      // An earlier mapping of the object's own storage has brought the same bytes there already.
      if (U.As == Use::Map && llvm::any_of(S.Contents.borrowers(Access), [](const Borrower &Each) {
            return Each.Through.Known.size() > 1 && !Each.Buffer->isSvm();
          }))
        return;
      const Value At = S.offsetOf(Access.Address);
      const bool Whole =
          S.isZero(U.Start) && S.areEqual(S.add(S.room(Access.Address), At), U.Bytes);
      if (!Whole && !S.overlap(At, Access.Bytes, U.Start, U.Bytes))
        return;
      offerBlocking(
          Report(Access.Where, "{0} is {1} while {2} may still be {3} it; {4}",
                 quoted(Access.Spelling, U.Name), Access.verb(), command(U, S),
                 Fills ? "filling" : "reading",
                 S.mayBeInCallback(Access.Where)
                     ? "a callback must not wait, so go on in another on the command's event"
                     : "wait for the command first")
              .note(U.By->Where, "enqueued here, and nothing has waited for it since"),
          U, S);
    });
  }

  void onHostEnd(const HostEnd &End, const State &S, Reporter &Report) override {
    if (S.Svm.at(End.Address) || S.Mappings.at(End.Address))
      return;
    S.Commands.forEachPendingUse(End.Address, [&](const Use &U) {
      // The end of a mapped object's own storage is a matter of its lifetime.
      if (U.As == Use::Map)
        return;
      offerBlocking(Report(U.By->Where, "{0} {1} while {2} may still be {3} it; {4}", U.Name,
                           End.verb(), command(U, S), U.Writes ? "filling" : "reading",
                           S.mayBeInCallback(U.By->Where)
                               ? "a callback must not wait, so use memory that outlives it"
                               : "make the command blocking, or wait for it first")
                        .note(End.Where, "it " + End.verb().str() + " here"),
                    U, S);
    });
  }

  /// The callbacks that are set for CL_COMPLETE, and so can tell the states apart.
  llvm::DenseSet<uint32_t> AtCompletion;
};

const Register<UnfinishedTransfer>
    UnfinishedTransferRule({"opencl-unfinished-transfer", Category::Correctness,
                            "Host memory is used while a non-blocking command still needs it"});

} // namespace
} // namespace cllint::rules
