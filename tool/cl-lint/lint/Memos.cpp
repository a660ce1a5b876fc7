#include "lint/Memos.h"

#include "kernels/ArchivedKernels.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::tool {
namespace {

using interpreter::Result;

/// A root's result with no index into the program: a function is a position in `Functions`.
struct Memo {
  std::vector<uint64_t> Functions, Globals;
  /// The lines at which those functions started.
  std::vector<uint32_t> Lines;
  uint64_t Fingerprint = 0;
  RootResult Kept;
};

void fields(auto &Each, Memo &M) { Each(M.Functions, M.Globals, M.Lines, M.Fingerprint, M.Kept); }

using Renumbering = llvm::function_ref<uint32_t(uint32_t)>;

void renumberFunctions(Result &In, Renumbering New) {
  for (uint32_t &Each : llvm::concat<uint32_t>(In.Uninformed, In.Repeated))
    Each = New(Each);
  for (auto &[Function, Block] : In.Reached)
    Function = New(Function);
  for (auto &[Function, Cost] : llvm::concat<std::pair<uint32_t, size_t>>(In.Costs, In.TooCostly))
    Function = New(Function);
}

void renumberLiterals(kernels::Questions &Asked, Renumbering New) {
  const auto Renumbered = [&](kernels::Program Old) {
    for (Piece &Each : llvm::concat<Piece>(Old.Source.Pieces, Old.Options.Pieces))
      Each.Literal = New(Each.Literal);
    return Old;
  };
  const kernels::Questions Old = std::exchange(Asked, {});
  for (const auto &[In, Names] : Old.Kernels)
    Asked.Kernels[Renumbered(In)].insert(Names.begin(), Names.end());
  for (const kernels::Program &Each : Old.Builds)
    Asked.Builds.insert(Renumbered(Each));
}

/// Moves the places within functions that now start at another line.
class Shifts {
public:
  void add(const ir::Module &Code, const ir::Function &F, uint32_t OldLine) {
    if (OldLine != F.Where.Line)
      All.push_back(
          {Code.Texts[F.Where.File], OldLine, OldLine + F.End.Line - F.Where.Line, F.Where.Line});
  }

  void apply(Result &To) const {
    for (Finding &F : To.Findings)
      apply(F);
    for (interpreter::BudgetHit &Each : To.Budgets)
      apply(Each.Where);
    for (opencl::KernelUse &Each : To.Kernels)
      apply(Each.Where);
    for (opencl::Depth &Each : To.Depths) {
      apply(Each.Where);
      apply(Each.LostAt);
    }
    for (Position &Each : To.Checked)
      apply(Each);
  }

private:
  struct Shift {
    llvm::StringRef File;
    uint32_t First, Last, NewFirst;
  };

  uint32_t lineNow(llvm::StringRef File, uint32_t Line) const {
    for (const Shift &Each : All)
      if (Each.First <= Line && Line <= Each.Last && Each.File == File)
        return Line - Each.First + Each.NewFirst;
    return Line;
  }

  void apply(Position &At) const { At.Line = lineNow(At.File, At.Line); }

  void apply(Finding &F) const {
    apply(F.Where);
    apply(F.Source);
    if (F.Fix)
      apply(F.Fix->Where);
    for (Note &Each : F.Notes)
      apply(Each.Where);
    for (Place &Each : F.Route) {
      apply(Each.Where);
      Each.FirstLine = lineNow(Each.Where.File, Each.FirstLine);
      Each.LastLine = lineNow(Each.Where.File, Each.LastLine);
    }
  }

  std::vector<Shift> All;
};

std::optional<std::vector<uint32_t>> indexesOf(llvm::ArrayRef<uint64_t> Names,
                                               const program::Fingerprints::Names &Among) {
  std::vector<uint32_t> Found;
  for (const uint64_t Name : Names) {
    const std::optional<uint32_t> Index = Among.find(Name);
    if (!Index)
      return std::nullopt;
    Found.push_back(*Index);
  }
  return Found;
}

} // namespace

Memos::Memos(const interpreter::Analysis &Of, Cache &Stored, llvm::StringRef Root,
             std::string Setting)
    : Of(Of), Code(Of.program().Code), Stored(Stored), Setting(std::move(Setting)),
      Prints(Of.program(), Root) {
  for (const ir::Literal &Each : Code.Literals)
    Literals.emplace(Prints.text(Each.Text), Each.Text);
}

Memos::Shelf &Memos::shelfOf(llvm::StringRef File) {
  const auto [Entry, IsNew] = Shelves.try_emplace(File.str());
  if (IsNew)
    if (const std::optional<Cache::Entry> Known =
            Stored.load(Stored.key(Setting, Entry->first), *llvm::vfs::getRealFileSystem()))
      if (auto Found = Stored.unpack<std::map<uint64_t, Blob>>(Known->Result))
        Entry->second.Earlier = std::move(*Found);
  return Entry->second;
}

uint64_t Memos::fingerprint(llvm::ArrayRef<uint32_t> Functions, llvm::ArrayRef<uint32_t> Globals) {
  uint64_t Sum = 0;
  for (const uint32_t Each : Functions)
    Sum += Prints.body(Each);
  for (const uint32_t Each : Globals)
    Sum += Prints.contents(Each);
  return Sum;
}

std::optional<RootResult> Memos::recall(const interpreter::Task &Root) {
  Shelf &On = shelfOf(Root.File);
  const auto Entry = On.Earlier.find(Of.premises(Root, Prints));
  std::optional<Memo> Old =
      Entry == On.Earlier.end() ? std::nullopt : Stored.unpack<Memo>(Entry->second);
  if (!Old)
    return std::nullopt;
  const auto Functions = indexesOf(Old->Functions, Prints.Functions),
             Globals = indexesOf(Old->Globals, Prints.Globals);
  if (!Functions || !Globals || fingerprint(*Functions, *Globals) != Old->Fingerprint)
    return std::nullopt;
  On.Current.insert(On.Earlier.extract(Entry));

  Result &Found = Old->Kept.Found;
  renumberFunctions(Found, [&](uint32_t At) { return (*Functions)[At]; });
  renumberLiterals(Found.Read.Kernels, [&](uint32_t Hash) {
    const auto Known = Literals.find(Hash);
    return Known == Literals.end() ? 0 : Known->second;
  });
  Shifts Moved;
  for (const auto &[Index, Line] : llvm::zip_equal(*Functions, Old->Lines))
    Moved.add(Code, Code.Functions[Index], Line);
  Moved.apply(Found);
  return std::move(Old->Kept);
}

void Memos::keep(const interpreter::Task &Root, RootResult Result) {
  interpreter::Basis &Read = Result.Found.Read;
  Read.Functions.insert(Result.Found.Repeated.begin(), Result.Found.Repeated.end());
  const auto Functions = llvm::to_vector(std::exchange(Read.Functions, {})),
             Globals = llvm::to_vector(std::exchange(Read.Globals, {}));
  renumberFunctions(Result.Found, [&](uint32_t Index) -> uint32_t {
    return llvm::lower_bound(Functions, Index) - Functions.begin();
  });
  renumberLiterals(Read.Kernels, [&](ir::TextId Id) -> uint32_t { return Prints.text(Id); });
  Memo New{{}, {}, {}, fingerprint(Functions, Globals), std::move(Result)};
  for (const uint32_t Each : Functions) {
    New.Functions.push_back(Prints.Functions.ByIndex[Each]);
    New.Lines.push_back(Code.Functions[Each].Where.Line);
  }
  for (const uint32_t Each : Globals)
    New.Globals.push_back(Prints.Globals.ByIndex[Each]);
  Shelf &On = shelfOf(Root.File);
  On.Current[Of.premises(Root, Prints)] = Stored.pack(New);
  On.HasNews = true;
}

void Memos::store() const {
  for (const auto &[File, On] : Shelves)
    if (On.HasNews)
      Stored.store(Stored.key(Setting, File), {{}, Stored.pack(On.Current)});
}

} // namespace cllint::tool
