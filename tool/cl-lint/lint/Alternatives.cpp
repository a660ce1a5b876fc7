#include "lint/Alternatives.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cllint::tool {
namespace {

/// Equal for two lowerings of a function that do the same at the same places.
size_t shapeOf(const ir::Module &M, const ir::Function &F) {
  llvm::hash_code Shape = llvm::hash_combine(M.Texts[F.Where.File], F.Where.Line);
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Code) {
      Shape = llvm::hash_combine(Shape, I.Does, I.Ty.Size, I.Where.Line, I.Where.Column);
      for (const ir::Operand &Each : I.Operands)
        if (Each.Is == ir::Operand::Constant)
          Shape = llvm::hash_combine(Shape, Each.Offset);
    }
  return Shape;
}

Focus changedFunctions(const Alternative &Other, const Units &Usual, const Cache &Stored) {
  Focus Changed;
  for (const auto &[File, Parsed] : Other.Parsed.Done) {
    const ir::Module Old = Stored.unpack<ir::Module>(Usual.Done.at(File).Module)
                               .value_or(ir::Module()),
                     New = Stored.unpack<ir::Module>(Parsed.Module).value_or(ir::Module());
    std::set<size_t> Known;
    for (const ir::Function &F : Old.Functions)
      Known.insert(shapeOf(Old, F));
    for (const ir::Function &F : New.Functions)
      if (!F.IsLibrary && !F.Blocks.empty() && !Known.contains(shapeOf(New, F)))
        Changed[New.Texts[F.Where.File]].emplace(F.Where.Line, F.End.Line);
  }
  return Changed;
}

/// The functions of the focus that hold some place of the finding.
Focus touchedBy(const Finding &F, const Focus &Among) {
  Focus Found;
  const auto Visit = [&](const Position &At) {
    if (const auto Functions = Among.find(At.File); Functions != Among.end())
      for (const LineRange &Each : Functions->second)
        if (Each.first <= At.Line && At.Line <= Each.second)
          Found[At.File].insert(Each);
  };
  Visit(F.Where);
  for (const Note &Each : F.Notes)
    Visit(Each.Where);
  for (const Place &Each : F.Route)
    Visit(Each.Where);
  return Found;
}

Note needing(const std::string &Flags, const Position &At) {
  return {At, "this is in a build with " + Flags};
}

/// Points to a branch in one of those functions. The macros of all such branches are named, or, if
/// there is none, all of the configuration.
Note neededSwitches(const Finding &F, const Focus &Touched, const Variation &Plan,
                    const Project &P) {
  std::set<std::string> Near, All;
  Position At = F.Where;
  for (const Variation::Need &Each : Plan.Needs) {
    for (const auto &[File, Index] : Each.Changed) {
      const auto Functions = Touched.find(P.Files[File].Path);
      if (Index == Scan::NoBranch || Functions == Touched.end())
        continue;
      const Scan::Branch &Branch = P.Files[File].Text.Branches[Index];
      if (llvm::none_of(Functions->second, [&](const LineRange &Lines) {
            return Branch.Line <= Lines.second && Lines.first <= Branch.LastLine;
          }))
        continue;
      if (Near.empty() || (Functions->first == F.Where.File && Branch.Line < F.Where.Line &&
                           F.Where.Line < Branch.LastLine))
        At = {Functions->first, Branch.Line, 1};
      for (const std::string &Flag : llvm::make_second_range(Each.Set.Flags))
        Near.insert(Flag);
    }
    for (const std::string &Flag : llvm::make_second_range(Each.Set.Flags))
      All.insert(Flag);
  }
  return needing(llvm::join(Near.empty() ? All : Near, " "), At);
}

/// Tells a later entry of the database from the first.
Note neededEntry(const Finding &F, const Focus &Touched, const Alternative &Other,
                 const Parses &Parsed) {
  const auto Reader = llvm::find_if(Other.Parsed.Done, [&](const auto &Each) {
    return Each.second.Functions.contains(Touched.begin()->first);
  });
  const Macros First = macrosIn(Parsed.Jobs.plan(Reader->first, Parsed.Usual).Flags),
               Own = macrosIn(Parsed.Jobs.plan(Reader->first, Other.Plan.Under).Flags);
  Switches Differing;
  for (const auto &[Name, Value] : changed(First, Own))
    if (!Own.contains(Name))
      Differing.set(Name, std::nullopt);
    else if (!First.contains(Name) || First.at(Name) != Value)
      Differing.set(Name, Value);
  return needing((Differing.Flags.empty() ? "" : Differing.text() + ", ") + "the file's entry " +
                     std::to_string(Other.Plan.Under.Entry + 1) + " in the compilation database",
                 F.Where);
}

template <typename T> void addNewPlaces(std::vector<T> &Into, const std::vector<T> &More) {
  std::set<Position> Known;
  for (const T &Each : Into)
    Known.insert(Each.Where);
  llvm::copy_if(More, std::back_inserter(Into),
                [&](const T &Each) { return !Known.contains(Each.Where); });
  llvm::sort(Into);
}

} // namespace

void analyseAlternative(const Alternative &Other, const Parses &Parsed, const Analyser &Analyse,
                        const Project &P, const Cache &Stored, Analysed &Into) {
  const Focus Changed = changedFunctions(Other, Parsed.All, Stored);
  if (Changed.empty())
    return;
  Analysed More = Analyse(Parsed.program(&Other), Changed, Other.Plan.Under);
  interpreter::Result &Total = Into.Found;
  // With other callers in sight, a fault may be reported at another of its places.
  std::set<std::pair<std::string, Position>> Known;
  const auto Statement = [](const Finding &F) {
    return F.Route.empty() ? F.Where : F.Route.front().Where;
  };
  for (const Finding &Each : Total.Findings)
    Known.insert({{Each.Check, Each.Where}, {Each.Check, Statement(Each)}});
  for (Finding &Each : More.Found.Findings) {
    const Focus Touched = touchedBy(Each, Changed);
    if (Touched.empty() || Known.contains({Each.Check, Each.Where}) ||
        Known.contains({Each.Check, Statement(Each)}))
      continue;
    Each.Notes.push_back(Other.Plan.Needs.empty() ? neededEntry(Each, Touched, Other, Parsed)
                                                  : neededSwitches(Each, Touched, Other.Plan, P));
    // An edit that mends one configuration may harm another.
    Each.Fix.reset();
    Total.Findings.push_back(std::move(Each));
  }
  normalize(Total.Findings);
  llvm::append_range(Total.Checked, More.Found.Checked);
  llvm::append_range(Total.Traces, More.Found.Traces);
  addNewPlaces(Total.Budgets, More.Found.Budgets);
  addNewPlaces(Total.Kernels, More.Found.Kernels);
  addNewPlaces(Total.Depths, More.Found.Depths);
  Into.Failures.merge(More.Failures);
  Into.WasCached &= More.WasCached;
  Into.Roots += More.Roots;
  Into.RootsRun += More.RootsRun;
  llvm::append_range(Into.Read, More.Read);
}

void noteDefaultMacros(std::vector<Finding> &Findings, const Parses &Parsed, const Project &P) {
  std::map<Stretch, std::string> Needs;
  for (Finding &Each : Findings) {
    const SourceFile *File = P.find(Each.Where.File);
    const std::optional<size_t> Main = Parsed.Calls.readerOf(Each.Where.File);
    if (Parsed.Usual.Set.empty() || !File || !Main)
      continue;
    const Stretch Around(File - P.Files.data(), File->Text.branchAt(Each.Where.Line));
    if (!File->Text.isConditional(Around.second))
      continue;
    const auto [Flags, IsNew] = Needs.try_emplace(Around);
    if (IsNew)
      Flags->second =
          Search(P, Parsed.premises(*Main, {})).find({Around}).value_or(Switches()).text();
    if (!Flags->second.empty())
      Each.Notes.push_back(
          needing(Flags->second, {File->Path, File->Text.Branches[Around.second].Line, 1}));
  }
}

} // namespace cllint::tool
