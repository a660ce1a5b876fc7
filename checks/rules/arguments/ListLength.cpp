#include "ir/Inspect.h"
#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// OpenCL reads or writes as many entries as a count says, and cannot see where the array ends.
class ListLength final : public Check {
  /// True for a number that a query gave as that of all the platforms, or all the devices.
  static bool isHowManyThereAre(Value Count, const State &S) {
    const ir::Instruction *From = S.sourceOf(Count);
    if (!From || From->Does != ir::Opcode::Api || !From->api().has(Role::CountOut))
      return false;
    const ir::Operand Type = ir::argument(*From, Role::DeviceType);
    return !From->find(Role::DeviceType) ||
           (Type.Is == ir::Operand::Constant && Type.Offset != api::DefaultDevice);
  }

  static void judge(const Call &C, Role Length, Role List, const State &S, Reporter &Report) {
    const Value Count = C[Length];
    const bool IsOutput = List == Role::ListOut || List == Role::ObjectsOut;
    const std::string Name = quoted(C.spelling(List), "the list");
    if (S.isZero(C[List])) {
      if (!IsOutput && List != Role::Lengths && List != Role::BinaryStatus && S.isNonZero(Count))
        Report(C.Where, "{0} is given a count, but no list; pass the list{1}", C.name(),
               C.Function.Does == api::Action::Create ? "" : ", or a count of 0")
            .onEveryPath();
      return;
    }
    if (S.constant(Count) == 0) {
      if (S.isNonZero(C[List]) && List != Role::ObjectsOut)
        Report(C.Where, "{0} is passed with a count of 0, which is an error; pass its length", Name)
            .onEveryPath();
      return;
    }
    const int64_t Entry = List == Role::BinaryStatus ? 4 : S.wordSize();
    const ir::Argument &Given = S.described(C, List);
    // The address of a struct's first member may stand for all of the struct.
    const bool IsWhole =
        Given.Form == ir::Argument::AddressOf && S.isWholeVariable(C[List], S.times(Count, Entry));
    const Value Room =
        Given.Extent && Given.Pointee.Size && !IsWhole ? S.number(Given.Extent) : S.room(C[List]);
    const llvm::StringRef Verb = IsOutput || List == Role::BinaryStatus ? "may write" : "reads";
    const std::optional<int64_t> Bytes = S.constant(Room);
    if (S.exceeds(S.times(Count, Entry), Room))
      Report(C.Where, "{0} {1} {2}, but {3} holds {4}; {5}", C.name(), Verb,
             S.constant(Count) ? std::to_string(*S.constant(Count)) + " entries" : "more entries",
             Name, Bytes ? "only " + std::to_string(*Bytes / Entry) : "fewer",
             S.areEqual(Count, Room)
                 ? "that count is its size in bytes, so give each entry the size of its type"
                 : "pass its real length")
          .onEveryPath();
    else if (Bytes == Entry && isHowManyThereAre(Count, S) && !S.isLess(Count, S.number(2)))
      Report(C.Where,
             "{0} {1} as many entries as the system has, but {2} holds only 1; pass a count of 1, "
             "or a larger array",
             C.name(), Verb, Name)
          .onEveryPath();
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    // The bindings take each count from its vector.
    if (C.Code.From != ir::Origin::Direct || !S.mode().isNormal())
      return;
    if (C.has(Role::InputCount))
      judge(C, Role::InputCount, Role::ProgramList, S, Report);
    if (!C.has(Role::Count))
      return;
    for (const Role List :
         {Role::ListOut, Role::ObjectsOut, Role::DeviceList, Role::MemoryList, Role::QueueList,
          Role::SemaphoreList, Role::Sources, Role::Binary, Role::Lengths, Role::BinaryStatus})
      if (C.has(List))
        judge(C, Role::Count, List, S, Report);
  }
};

const Register<ListLength> ListLengthRule({"opencl-list-length", Category::Correctness,
                                           "A count exceeds its array, or disagrees with it"});

} // namespace
} // namespace cllint::rules
