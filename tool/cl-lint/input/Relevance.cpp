#include "input/Relevance.h"

#include "ir/Link.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"
#include <deque>
#include <unordered_map>
#include <unordered_set>

namespace cllint::tool {
namespace {

/// Among more equally near definitions of a helper, linking could not choose anyway.
constexpr size_t MostDefinitions = 2;

/// Callers further off than this only pass control on.
constexpr unsigned Unrelated = 3;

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
    for (Function &F : Functions)
      if (!F.Text->IsStatic && !isHeader(F.File))
        Definers[F.Text->Called].push_back(F.File);
  }

  std::vector<size_t> run() {
    findCallers();
    for (const Function &F : Functions)
      if (F.Distance < Unrelated - 1 && !isHeader(F.File))
        addHelpers(F);
    std::vector<size_t> Found;
    for (const auto &[Index, File] : llvm::enumerate(P.Files)) {
      // A source file that another includes is a header in all but name.
      const bool Stands = !isHeader(Index) && (!File.IsIncluded || P.Commands.find(File.Path));
      if (File.Refusal.empty() &&
          (File.IsExplicit ||
           (Stands && (Wanted[Index] || File.mentionsOpenCL() || includesCalls(Index)))))
        Found.push_back(Index);
    }
    return Found;
  }

private:
  bool isHeader(size_t File) const { return P.Files[File].Kind == FileKind::Header; }

  bool includesCalls(size_t File) const {
    return llvm::any_of(P.closure(File), [&](size_t Index) {
      const Scan &Text = P.Files[Index].Text;
      return Text.UsesBindings ||
             llvm::any_of(Text.Calls, [](const Scan::Call &C) { return !C.InMacro; });
    });
  }

  void findCallers() {
    std::unordered_map<Name, std::vector<Function *>> Users;
    std::unordered_set<Name> Defined, Wrappers;
    for (const api::Wrapper &Each : P.Settings.Wrappers)
      Wrappers.insert(
          llvm::xxh3_64bits(llvm::StringRef(Each.Name).substr(Each.Name.rfind(':') + 1)));
    for (const Function &F : Functions)
      Defined.insert(F.Text->Called);
    std::deque<Function *> Waiting;
    for (Function &F : Functions) {
      for (const Name Used : F.Text->Uses)
        if (Defined.contains(Used))
          Users[Used].push_back(&F);
      if (F.Text->UsesOpenCL ||
          llvm::any_of(F.Text->Uses, [&](Name Used) { return Wrappers.contains(Used); })) {
        F.Distance = 0;
        Waiting.push_back(&F);
      }
    }
    for (; !Waiting.empty(); Waiting.pop_front()) {
      const Function &Callee = *Waiting.front();
      Wanted[Callee.File] = true;
      for (Function *Caller : Users[Callee.Text->Called]) {
        const unsigned Distance = Callee.Distance + (Caller->File != Callee.File);
        if (Distance < Caller->Distance && canCall(*Caller, Callee)) {
          Caller->Distance = Distance;
          Waiting.push_back(Caller);
        }
      }
    }
  }

  bool canCall(const Function &Caller, const Function &Callee) {
    if (Caller.File == Callee.File)
      return true;
    if (!Callee.Text->IsStatic && !isHeader(Callee.File))
      return llvm::is_contained(nearestDefiners(Callee.Text->Called, Caller.File), Callee.File);
    const auto [Known, IsNew] = Closures.try_emplace(Caller.File);
    if (IsNew)
      Known->second = P.closure(Caller.File);
    return llvm::is_contained(Known->second, Callee.File);
  }

  llvm::SmallVector<size_t, 2> nearestDefiners(Name Used, size_t From) const {
    const auto Found = Definers.find(Used);
    if (Found == Definers.end())
      return {};
    const auto Nearness = [&](size_t File) {
      return File == From ? SIZE_MAX : ir::sharedFolders(P.Files[File].Path, P.Files[From].Path);
    };
    const size_t Best = Nearness(std::ranges::max(Found->second, {}, Nearness));
    llvm::SmallVector<size_t, 2> Nearest;
    for (const size_t File : Found->second)
      if (Nearness(File) == Best && !llvm::is_contained(Nearest, File))
        Nearest.push_back(File);
    return Nearest.size() <= MostDefinitions ? Nearest : llvm::SmallVector<size_t, 2>();
  }

  void addHelpers(const Function &Caller) {
    for (const Name Used : Caller.Text->Uses)
      for (const size_t File : nearestDefiners(Used, Caller.File))
        Wanted[File] = true;
  }

  const Project &P;
  std::vector<bool> Wanted;
  std::vector<Function> Functions;
  std::unordered_map<size_t, std::vector<size_t>> Closures;
  std::unordered_map<Name, std::vector<size_t>> Definers;
};

} // namespace

std::vector<size_t> relevantFiles(const Project &P) { return Finder(P).run(); }

} // namespace cllint::tool
