#include "input/Relevance.h"

#include "support/Nearness.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/xxhash.h"
#include <deque>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace cllint::tool {
namespace {

/// Among more equally near definitions of a helper, linking could not choose anyway.
constexpr size_t MostDefinitions = 2;

constexpr unsigned Unrelated = UINT_MAX;
/// Callers further off than this only pass control on, so what else they call does not matter.
constexpr unsigned FurthestWithHelpers = 1;
/// They add no call to check, only its circumstances, so they are parsed only if they are few.
constexpr size_t MostFarCallers = 32;

struct Function {
  size_t File;
  const Scan::Definition *Text;
  /// The calls from file to file between it and OpenCL.
  unsigned Distance = Unrelated;
};

class Finder {
public:
  explicit Finder(const Project &P) : P(P), Wanted(P.Files.size()) {
    for (const auto &[Index, File] : llvm::enumerate(P.Files))
      for (const Scan::Definition &Each : File.Text.Definitions)
        Functions.push_back({Index, &Each});
    for (Function &F : Functions) {
      const bool IsLinked = !F.Text->IsStatic && !isHeader(F.File);
      if (std::vector<size_t> &Known = (IsLinked ? Definers : Includable)[F.Text->Called];
          Known.empty() || Known.back() != F.File)
        Known.push_back(F.File);
    }
  }

  std::vector<size_t> run() {
    findCallers();
    chooseCallers();
    for (const Function &F : Functions)
      if (F.Distance <= FurthestWithHelpers && !isHeader(F.File) && !isContext(F.File))
        addHelpers(F);
    addExcludedHelpers();
    std::vector<size_t> Found;
    for (const auto &[Index, File] : llvm::enumerate(P.Files)) {
      if (File.Refusal.empty() &&
          (File.Is == SourceFile::Named ||
           (standsAlone(Index) && (Wanted[Index] || (!isContext(Index) && (File.mentionsOpenCL() ||
                                                                           usesWrappers(Index)))))))
        Found.push_back(Index);
    }
    addIncluders(Found);
    return Found;
  }

private:
  bool isHeader(size_t File) const { return P.Files[File].isHeader(); }
  bool isContext(size_t File) const { return P.Files[File].Is == SourceFile::Context; }

  /// The names that such a library has are not known, so any of the file's may be one.
  bool usesWrappers(size_t File) const {
    return llvm::any_of(P.closure(File), [&](size_t Index) { return P.Files[Index].UsesWrappers; });
  }

  /// A header means most in a file that includes it, so the shortest is added where none is there.
  void addIncluders(std::vector<size_t> &Found) const {
    std::vector<bool> IsRead(P.Files.size());
    const auto Read = [&](size_t File) {
      for (const size_t Each : P.closure(File))
        IsRead[Each] = true;
    };
    llvm::for_each(Found, Read);
    const auto IsWanted = [&](size_t File) {
      const Scan &Text = P.Files[File].Text;
      return !IsRead[File] &&
             (Text.UsesBindings ||
              llvm::any_of(Text.Calls, [](const Scan::Call &C) { return !C.InMacro; }));
    };
    std::vector<size_t> Others;
    llvm::copy_if(llvm::seq(P.Files.size()), std::back_inserter(Others), [&](size_t File) {
      return !IsRead[File] && !isContext(File) && standsAlone(File) &&
             P.Files[File].Refusal.empty();
    });
    std::ranges::sort(Others, {},
                      [&](size_t File) { return std::pair(P.Files[File].Text.Bytes, File); });
    for (const size_t File : Others)
      if (llvm::any_of(P.closure(File), IsWanted))
        Read(Found.emplace_back(File));
    llvm::sort(Found);
  }

  /// A source file that another includes is a header in all but name.
  bool standsAlone(size_t Index) const {
    const SourceFile &File = P.Files[Index];
    return !File.isHeader() && (!File.IsIncluded || P.Commands.entries().contains(File.Path));
  }

  void findCallers() {
    // By the name and the file of the function that they call.
    std::map<std::pair<Name, size_t>, std::vector<Function *>> Users;
    std::unordered_set<Name> Wrappers;
    for (const Config &Settings : llvm::make_second_range(P.Settings.all()))
      for (const api::Wrapper &Each : Settings.Wrappers)
        Wrappers.insert(
            llvm::xxh3_64bits(llvm::StringRef(Each.Name).substr(Each.Name.rfind(':') + 1)));
    std::deque<Function *> Waiting;
    for (Function &F : Functions) {
      for (const Name Used : F.Text->Uses)
        for (const size_t File : definersInReach(Used, F.File))
          Users[{Used, File}].push_back(&F);
      if (F.Text->UsesOpenCL ||
          llvm::any_of(F.Text->Uses, [&](Name Used) { return Wrappers.contains(Used); })) {
        F.Distance = 0;
        Waiting.push_back(&F);
      }
    }
    for (; !Waiting.empty(); Waiting.pop_front()) {
      const Function &Callee = *Waiting.front();
      for (Function *Caller : Users[{Callee.Text->Called, Callee.File}]) {
        const unsigned Distance = Callee.Distance + (Caller->File != Callee.File);
        if (Distance < Caller->Distance) {
          Caller->Distance = Distance;
          Waiting.push_back(Caller);
        }
      }
    }
  }

  /// Takes all the files at one distance, or none of them.
  void chooseCallers() {
    std::map<unsigned, std::set<size_t>> Rings;
    for (const Function &F : Functions)
      if (F.Distance != Unrelated && !isContext(F.File))
        Rings[F.Distance].insert(F.File);
    size_t Far = 0;
    for (const auto &[Distance, Files] : Rings) {
      if (Distance > FurthestWithHelpers)
        Far +=
            llvm::count_if(Files, [&](size_t File) { return !Wanted[File] && standsAlone(File); });
      if (Far > MostFarCallers)
        return;
      for (const size_t File : Files)
        Wanted[File] = true;
    }
  }

  /// The files whose definition of the name a file may be using.
  llvm::SmallVector<size_t, 2> definersInReach(Name Used, size_t From) {
    llvm::SmallVector<size_t, 2> Found = nearestDefiners(Used, From);
    const auto Others = Includable.find(Used);
    if (Others == Includable.end())
      return Found;
    const auto [Known, IsNew] = Closures.try_emplace(From);
    if (IsNew)
      llvm::sort(Known->second = P.closure(From));
    const auto [Fewer, More] = std::minmax({&Known->second, &Others->second},
                                           [](auto *A, auto *B) { return A->size() < B->size(); });
    llvm::copy_if(*Fewer, std::back_inserter(Found),
                  [&](size_t File) { return llvm::binary_search(*More, File); });
    return Found;
  }

  llvm::SmallVector<size_t, 2> nearestDefiners(Name Used, size_t From) const {
    const auto Found = Definers.find(Used);
    if (Found == Definers.end())
      return {};
    if (llvm::binary_search(Found->second, From))
      return {From};
    const llvm::ArrayRef<size_t> Nearest =
        nearestTo(P.Files[From].Path, llvm::ArrayRef(Found->second),
                  [&](size_t File) -> auto & { return P.Files[File].Path; });
    return llvm::to_vector<2>(Nearest.size() <= MostDefinitions ? Nearest : Nearest.take_front(0));
  }

  void addHelpers(const Function &Caller) {
    for (const Name Used : Caller.Text->Uses)
      for (const size_t File : nearestDefiners(Used, Caller.File))
        Wanted[File] = Wanted[File] || !isContext(File);
  }

  /// An excluded file is parsed if it has a function that leads to OpenCL, and the others call
  /// that.
  void addExcludedHelpers() {
    std::unordered_map<Name, std::vector<const Function *>> Excluded;
    std::vector<const Function *> Waiting;
    for (const Function &F : Functions)
      if (F.Distance != Unrelated)
        (isContext(F.File) ? Excluded[F.Text->Called] : Waiting).push_back(&F);
    for (size_t Next = 0; Next < Waiting.size() && !Excluded.empty(); ++Next)
      for (const Name Used : Waiting[Next]->Text->Uses)
        if (const auto Found = Excluded.find(Used); Found != Excluded.end())
          std::erase_if(Found->second, [&](const Function *Callee) {
            if (!llvm::is_contained(definersInReach(Used, Waiting[Next]->File), Callee->File))
              return false;
            Wanted[Callee->File] = true;
            Waiting.push_back(Callee);
            return true;
          });
  }

  const Project &P;
  std::vector<bool> Wanted;
  std::vector<Function> Functions;
  std::unordered_map<size_t, std::vector<size_t>> Closures;
  /// By name, the files that define it for the linker, and those that do for their includers.
  std::unordered_map<Name, std::vector<size_t>> Definers, Includable;
};

} // namespace

std::vector<size_t> relevantFiles(const Project &P) { return Finder(P).run(); }

} // namespace cllint::tool
