#include "program/Components.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include <map>
#include <set>

namespace cllint::program {

using namespace ir;

namespace {

using api::Action;
using api::ObjectKind;

/// How far the calls of a member are searched for the slots that it uses.
constexpr size_t MostCallees = 400;
/// Anything larger is a whole program's context, and no component.
constexpr size_t MostMembers = 256;

Member::Stage stageOf(const Function &F, const Reach &R) {
  if (F.Is == Function::Constructor || F.Is == Function::Destructor)
    return F.Is == Function::Constructor ? Member::Constructs : Member::Destroys;
  if (R.Makes.hasAny(
          {ObjectKind::Context, ObjectKind::Queue, ObjectKind::Program, ObjectKind::Kernel}))
    return Member::SetsUp;
  if (R.Does.has(Action::Launch))
    return Member::Works;
  if (R.Does.hasAny({Action::Create, Action::SvmAllocate, Action::SetArgument}))
    return Member::SetsUp;
  return R.Does.hasAny({Action::Release, Action::SvmFree}) ? Member::Closes : Member::Other;
}

class Finder {
public:
  explicit Finder(const WholeProgram &Program) : Program(Program), Code(Program.Code) {
    for (const Record &Each : Code.Records)
      Bases.try_emplace(Each.Id, Each.Bases);
    for (const uint32_t Index : Program.Graph.TopDown)
      if (!Code.Functions[Index].IsLibrary && Program.original(Index) == Index)
        note(Index);
  }

  std::vector<Component> run() {
    std::vector<Component> Found;
    const auto Add = [&](Component New, const std::set<uint32_t> &Functions) {
      if (Functions.size() <= MostMembers && describe(New, Functions))
        Found.push_back(std::move(New));
    };
    for (const auto &[Id, Own] : ByRecord) {
      Component New{{Id}, {}, {}, {}, {}};
      llvm::append_range(New.Records, Bases[Id]);
      Add(New, withInherited(New.Records));
    }
    for (const auto &[File, Functions] : ByFile) {
      Owner = File;
      Add({}, withCallers(Functions));
    }
    return Found;
  }

private:
  using SlotKey = std::tuple<TextId, uint32_t, int64_t>;
  static SlotKey keyOf(const Slot &S) { return {S.Owner, S.Place.Index, S.Place.Offset}; }
  TextId fileOf(const Slot &Global) const { return Code.Globals[Global.Place.Index].Where.File; }

  void note(uint32_t Index) {
    const Function &F = Code.Functions[Index];
    for (const Slot &Each : F.Slots) {
      Users[keyOf(Each)].push_back(Index);
      if (!Each.Owner && !Program.Graph.Unchanging[Each.Place.Index])
        ByFile[fileOf(Each)].insert(Index);
    }
    // A method works on its own object. Any other function works on those whose fields it names.
    for (const Local &Each : F.Locals) {
      if (Each.PointsTo && !F.IsMain &&
          (F.Is != Function::Free || Program.Graph.Functions[Index].CallsOpenCL ||
           llvm::is_contained(llvm::map_range(F.Slots, std::mem_fn(&Slot::Owner)), Each.PointsTo)))
        ByRecord[Each.PointsTo].insert(Index);
      if (Each.Name && F.Is != Function::Free && Code.Texts[Each.Name] == "this")
        break;
    }
  }

  std::set<uint32_t> withInherited(llvm::ArrayRef<TextId> Records) const {
    std::set<uint32_t> All;
    std::set<llvm::StringRef> Hidden;
    for (const TextId Each : Records) {
      const auto Found = ByRecord.find(Each);
      if (Found == ByRecord.end())
        continue;
      const auto NameOf = [&](uint32_t F) {
        return llvm::StringRef(Code.Texts[Code.Functions[F].Name]).rsplit("::").second;
      };
      for (const uint32_t Index : Found->second)
        if (const Function::Membership Is = Code.Functions[Index].Is;
            Each == Records.front() || (Is == Function::Method && !Hidden.contains(NameOf(Index))))
          All.insert(Index);
      for (const uint32_t Index : Found->second)
        Hidden.insert(NameOf(Index));
    }
    return All;
  }

  /// With the functions of the same files that lead to them.
  std::set<uint32_t> withCallers(std::set<uint32_t> Functions) const {
    std::set<TextId> Files;
    for (const uint32_t Each : Functions)
      Files.insert(Code.Functions[Each].Where.File);
    for (const uint32_t Index : llvm::reverse(Program.Graph.TopDown))
      if (Files.contains(Code.Functions[Index].Where.File) && Program.original(Index) == Index &&
          llvm::any_of(Program.Graph.Callees[Index],
                       [&](uint32_t F) { return Functions.contains(Program.original(F)); }))
        Functions.insert(Index);
    return Functions;
  }

  /// The function first, and then what it calls, the nearest first.
  llvm::SetVector<uint32_t> calledBy(uint32_t Caller) const {
    llvm::SetVector<uint32_t> Found;
    Found.insert(Caller);
    for (size_t Next = 0; Next < std::min(Found.size(), MostCallees); ++Next)
      for (const uint32_t Callee : Program.Graph.Callees[Found[Next]])
        if (const Function &F = Code.Functions[Callee]; !F.Blocks.empty() && !F.IsLibrary)
          Found.insert(Program.original(Callee));
    return Found;
  }

  bool belongs(const Slot &S, const Component &To) const {
    return S.Owner ? llvm::is_contained(To.Records, S.Owner)
                   : To.Records.empty() && fileOf(S) == Owner;
  }

  /// True for a method of another class with the same base, which works on other objects.
  bool isSibling(const Function &F, const Slot &Used, const Component &Of) const {
    return F.Is != Function::Free && Used.Owner && Used.Owner != Of.Records.front() &&
           llvm::any_of(llvm::ArrayRef(F.Locals).take_front(2), [&](const Local &Each) {
             return Each.PointsTo == Used.Owner ||
                    llvm::is_contained(Bases.lookup(Each.PointsTo), Used.Owner);
           });
  }

  /// False if there is nothing to drive.
  bool describe(Component &New, const std::set<uint32_t> &Functions) const {
    if (llvm::none_of(Functions,
                      [&](uint32_t F) { return Program.Graph.Functions[F].CallsOpenCL; }))
      return false;
    llvm::DenseSet<uint32_t> Parts, Called, CalledAtEnds;
    for (const uint32_t Index : Functions) {
      const Function &F = Code.Functions[Index];
      Member &Each = New.Members.emplace_back(Index, stageOf(F, Program.Graph.Functions[Index]));
      const bool IsAnEnd = Each.Is == Member::Constructs || Each.Is == Member::Destroys;
      for (const uint32_t Callee : calledBy(Index)) {
        Parts.insert(Callee);
        if (Callee != Index && F.Is != Function::Copier)
          (IsAnEnd ? CalledAtEnds : Called).insert(Callee);
        for (const Slot &Used : Code.Functions[Callee].Slots)
          if (belongs(Used, New))
            noteUse(Used, Each, New);
      }
    }
    for (Member &Each : New.Members) {
      const Function &F = Code.Functions[Each.Function];
      Each.Uses.resize(New.Slots.size());
      Each.IsEntry = F.Is == Function::Constructor || F.Is == Function::Destructor ||
                     (!Called.contains(Each.Function) && !F.IsMain &&
                      (F.Is == Function::Method ||
                       (F.Is == Function::Free && !CalledAtEnds.contains(Each.Function))));
    }
    New.Shared.resize(New.Slots.size());
    New.Replaced.resize(New.Slots.size());
    for (const auto &[Index, Each] : llvm::enumerate(New.Slots))
      for (const uint32_t User : Users.at(keyOf(Each)))
        if (!Parts.contains(User) && !isSibling(Code.Functions[User], Each, New)) {
          New.Shared.set(Index);
          if (Program.Graph.Functions[User].Makes.has(Each.Holds))
            New.Replaced.set(Index);
        }
    return llvm::any_of(New.Slots, [](const Slot &S) { return S.Holds != ObjectKind::None; });
  }

  static void noteUse(const Slot &Used, Member &By, Component &In) {
    const size_t Index =
        llvm::find_if(In.Slots, [&](const Slot &S) { return keyOf(S) == keyOf(Used); }) -
        In.Slots.begin();
    if (Index == In.Slots.size())
      In.Slots.push_back(Used);
    By.Uses.resize(In.Slots.size());
    By.Uses.set(Index);
  }

  const WholeProgram &Program;
  const Module &Code;
  llvm::DenseMap<TextId, std::vector<TextId>> Bases;
  std::map<TextId, std::set<uint32_t>> ByRecord, ByFile;
  std::map<SlotKey, std::vector<uint32_t>> Users;
  /// The file whose globals are being described.
  TextId Owner = 0;
};

} // namespace

uint32_t Component::receiverIn(const Function &F) const {
  for (const auto &[Index, Each] : llvm::enumerate(F.Locals))
    if (llvm::is_contained(Records, Each.PointsTo))
      return Index;
  return NoIndex;
}

std::vector<Component> findComponents(const WholeProgram &Program) { return Finder(Program).run(); }

} // namespace cllint::program
