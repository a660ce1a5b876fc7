#include "program/Link.h"

#include "assumptions/Aliases.h"
#include "assumptions/Templates.h"
#include "ir/References.h"
#include "ir/Verify.h"
#include "support/Nearness.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include <map>
#include <numeric>
#include <set>

namespace cllint::program {

using namespace ir;

namespace {

class Linker {
public:
  explicit Linker(std::vector<Module> Given) : Modules(std::move(Given)) {}

  Module link() {
    shareTexts();
    for (const auto &[Index, M] : llvm::enumerate(Modules))
      record(Index, M);
    findOwners();
    std::vector<uint32_t> Functions, Globals;
    for (const auto &[Index, M] : llvm::enumerate(Modules))
      for (const Function &F : M.Functions)
        Functions.push_back(resolve(Index, F).value_or(Functions.size()));
    Globals = resolveGlobals();
    std::set<std::pair<TextId, Location>> Placed;

    for (Module &M : Modules) {
      const uint32_t FirstFunction = Linked.Functions.size(), FirstGlobal = Linked.Globals.size();
      visitReferences(
          M, [](auto &...) {},
          [&](Operand &Op) {
            if (Op.Is == Operand::Function)
              Op.Index = Functions[FirstFunction + Op.Index];
            else if (Op.Is == Operand::Global)
              Op.Index = Globals[FirstGlobal + Op.Index];
            else if (Op.Is == Operand::Class)
              Op.Index += Linked.Classes.size();
          });
      Linked.Parts.push_back({M.Source, M.Functions.size(), M.Globals.size(), M.Classes.size()});
      std::ranges::move(M.Functions, std::back_inserter(Linked.Functions));
      std::ranges::move(M.Globals, std::back_inserter(Linked.Globals));
      std::ranges::move(M.Classes, std::back_inserter(Linked.Classes));
      std::ranges::move(M.Records, std::back_inserter(Linked.Records));
      for (Literal &L : M.Literals)
        if (Placed.emplace(L.Text, L.Marks.front().Where).second)
          Linked.Literals.push_back(std::move(L));
      llvm::append_range(Linked.OpenFields, M.OpenFields);
      llvm::append_range(Linked.BoundPointers, M.BoundPointers);
      M = {};
    }
    assumptions::resolveAliases(Linked);
    assumptions::resolveTrialInstances(Linked);
    findTwins();
    return std::move(Linked);
  }

private:
  /// A definition or a declaration, by its module and its index in the linked tables.
  struct Entry {
    uint32_t Module, Index;
    Location Declared;
  };

  void shareTexts() {
    llvm::StringMap<TextId> Known{{"", 0}};
    for (Module &M : Modules) {
      std::vector<TextId> Shared;
      for (std::string &Text : std::exchange(M.Texts, {})) {
        const auto [Found, IsNew] = Known.try_emplace(Text, Linked.Texts.size());
        if (IsNew)
          Linked.Texts.push_back(std::move(Text));
        Shared.push_back(Found->second);
      }
      visitReferences(
          M, [&](auto &...Ids) { ((Ids = Shared[Ids]), ...); },
          [&](Operand &Op) {
            if (Op.Is == Operand::String)
              Op.Index = Shared[Op.Index];
          });
    }
  }

  void record(uint32_t Index, Module &M) {
    HasMain.push_back(false);
    for (const Function &F : M.Functions) {
      if (F.Key && !F.Blocks.empty())
        FunctionsByKey[F.Key].push_back({Index, FunctionCount, F.Declared});
      HasMain.back() = HasMain.back() || (F.IsMain && !F.Blocks.empty());
      ++FunctionCount;
    }
    for (Global &G : M.Globals) {
      if (G.Key)
        GlobalsByKey[G.Key].push_back(
            {Index, static_cast<uint32_t>(AllGlobals.size()), G.Declared});
      AllGlobals.push_back(&G);
    }
  }

  llvm::StringRef sourceOf(uint32_t Index) const { return Linked.Texts[Modules[Index].Source]; }

  /// The one candidate that is nearer to the module than all others.
  const Entry *nearest(uint32_t To, llvm::ArrayRef<Entry> Candidates) const {
    const Entry *Best = nullptr;
    size_t Most = 0;
    for (const Entry &Each : Candidates)
      if (const size_t Near = sharedFolders(sourceOf(To), sourceOf(Each.Module)) + 1; Near >= Most)
        Best = std::exchange(Most, Near) == Near ? nullptr : &Each;
    return Best;
  }

  /// A module belongs to the program whose `main` is nearest, if one is.
  void findOwners() {
    std::vector<Entry> Mains;
    for (uint32_t Index = 0; Index < Modules.size(); ++Index)
      if (HasMain[Index])
        Mains.push_back({Index, 0, {}});
    const auto SourceOf = [&](const Entry &Each) { return sourceOf(Each.Module); };
    std::ranges::sort(Mains, {}, SourceOf);
    for (uint32_t Index = 0; Index < Modules.size(); ++Index) {
      const llvm::ArrayRef<Entry> Near =
          nearestTo(sourceOf(Index), llvm::ArrayRef(Mains), SourceOf);
      Owners.push_back(HasMain[Index] ? Index : Near.size() == 1 ? Near.front().Module : NoIndex);
    }
  }

  const Entry *choose(const Entry &Use, llvm::ArrayRef<Entry> Definitions) const {
    llvm::SmallVector<Entry, 4> Candidates;
    // A header that both include ties them together wherever they lie; without one, they must
    // not belong to different programs.
    for (const bool ByHeader : {true, false}) {
      for (const Entry &Each : Definitions) {
        const uint32_t Mine = Owners[Use.Module], Theirs = Owners[Each.Module];
        const bool Apart = Mine != Theirs && Mine != NoIndex && Theirs != NoIndex;
        if (!(Apart && HasMain[Each.Module]) && (ByHeader ? Each.Declared == Use.Declared : !Apart))
          Candidates.push_back(Each);
      }
      if (Candidates.empty())
        continue;
      const Entry *Best = nearest(Use.Module, Candidates);
      return Best ? llvm::find_if(Definitions,
                                  [&](const Entry &E) { return E.Index == Best->Index; })
                  : nullptr;
    }
    return nullptr;
  }

  /// Each module keeps its own copy of an inline function, since its macros may differ.
  std::optional<uint32_t> resolve(uint32_t In, const Function &F) const {
    const auto Found = FunctionsByKey.find(F.Key);
    if (!F.Blocks.empty() || F.Effects != Function::Unseen || Found == FunctionsByKey.end())
      return std::nullopt;
    const Entry *Chosen = choose({In, 0, F.Declared}, Found->second);
    return Chosen && Modules[Chosen->Module].Functions.front().WordSize == F.WordSize
               ? std::optional(Chosen->Index)
               : std::nullopt;
  }

  std::vector<uint32_t> resolveGlobals() {
    std::vector<uint32_t> Target(AllGlobals.size());
    std::iota(Target.begin(), Target.end(), 0);
    for (const auto &[Key, Uses] : GlobalsByKey) {
      std::vector<Entry> Definitions;
      llvm::DenseSet<uint32_t> Programs;
      bool Clear = true;
      for (const Entry &Each : Uses) {
        if (!AllGlobals[Each.Index]->IsDefined)
          continue;
        // Tentative and inline definitions are one variable, however many files make them.
        Clear &= Owners[Each.Module] != NoIndex && Programs.insert(Owners[Each.Module]).second;
        Definitions.push_back(Each);
      }
      Clear |= Definitions.size() == 1;
      for (const Entry &Each : Uses) {
        const Entry *Chosen = AllGlobals[Each.Index]->IsDefined ? &Each : choose(Each, Definitions);
        Clear &= Chosen != nullptr;
        Target[Each.Index] = Chosen ? Chosen->Index : Each.Index;
      }
      if (Clear)
        continue;
      // One variable of unknown contents is safe; two that should be one would hide writes.
      const uint32_t Merged = (Definitions.empty() ? Uses : Definitions).front().Index;
      Global &G = *AllGlobals[Merged];
      for (const Entry &Each : Uses) {
        const Global &Other = *AllGlobals[Each.Index];
        Target[Each.Index] = Merged;
        G.StartsKnown &= Other.IsDefined && Other.Where == G.Where;
        G.IsConst &= Other.IsConst;
        G.Size = Other.Size == G.Size ? G.Size : 0;
      }
    }
    return Target;
  }

  void findTwins() {
    std::map<std::tuple<Location, TextId, TextId, size_t>, uint32_t> First;
    for (const auto &[Index, F] : llvm::enumerate(Linked.Functions))
      if (!F.Blocks.empty() && !F.IsMain && (F.Key || F.Made == Function::Written))
        F.Twin = First.try_emplace({F.Where, F.Name, F.Key, F.Blocks.size()}, Index).first->second;
  }

  std::vector<Module> Modules;
  Module Linked;
  std::vector<bool> HasMain;
  std::vector<uint32_t> Owners;
  uint32_t FunctionCount = 0;
  std::vector<Global *> AllGlobals;
  llvm::DenseMap<TextId, std::vector<Entry>> FunctionsByKey, GlobalsByKey;
};

} // namespace

Module link(std::vector<Module> Modules) {
  llvm::for_each(Modules, assertSound);
  Module Linked = Linker(std::move(Modules)).link();
  assertSound(Linked);
  return Linked;
}

} // namespace cllint::program
