#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// The count is 0 exactly when the list is null, and each entry is an event of another command.
class WaitList final : public Check {
  void onCall(const Call &C, const State &S, Reporter &Report) override {
    if (!C.has(Role::WaitList))
      return;
    const Value Count = C[Role::WaitCount], List = C[Role::WaitList];
    const std::string Name = quoted(C.spelling(Role::WaitList), "the wait list");
    if (S.isZero(Count)) {
      // The bindings pass no list when their vector is empty.
      if ((C.Code.From != ir::Origin::Direct && C.Function.Does != api::Action::Wait) ||
          !S.mode().isNormal())
        return;
      if (!C.has(Role::EventOut))
        Report(C.Where, "{0} is given no event to wait for, which is an error; skip the call",
               C.name())
            .onEveryPath();
      else if (S.isNonZero(List))
        Report(C.Where,
               "{0} is passed with a count of 0; pass its length, or NULL when it is empty", Name)
            .onEveryPath();
    } else if (S.isNonZero(Count) && S.isZero(List)) {
      Report(C.Where,
             "the wait list is null, but its count is not 0; pass the events, or a count of 0");
    } else {
      checkEntries(C, Name, S, Report);
    }
  }

  static void checkEntries(const Call &C, const std::string &Name, const State &S,
                           Reporter &Report) {
    const int64_t Count = S.constant(C[Role::WaitCount]).value_or(0);
    const std::optional<int64_t> Output =
        S.constant(S.distance(C[Role::WaitList], C[Role::EventOut]));
    if (Output && *Output >= 0 && *Output / S.wordSize() < Count) {
      Report(C.Where,
             "the output event is inside {0}, the command's own wait list; use a separate "
             "variable, and release the old event",
             Name);
      return;
    }
    if (const int64_t Room = C.find(Role::WaitList)->Extent / S.wordSize(); Room && Count > Room) {
      Report(C.Where, "the count is {0}, but {1} holds only {2}; pass its real length", Count, Name,
             Room);
      return;
    }
    for (int64_t I = 0; I < std::min(Count, limits::ListedHandles); ++I)
      if (S.isZero(S.entry(C[Role::WaitList], I, {ir::Type::Handle, api::ObjectKind::Event}))) {
        Report(C.Where, "{0} null, which is no event; leave it out of the list and the count",
               Count == 1 ? Name + " is" : llvm::formatv("entry {0} of {1} is", I, Name).str())
            .onPlainPath();
        return;
      }
  }
};

const Register<WaitList>
    WaitListRule({"opencl-wait-list", Category::Correctness,
                  "A wait list disagrees with its count, or holds no valid event"});

} // namespace
} // namespace cllint::rules
