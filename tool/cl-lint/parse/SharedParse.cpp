#include "parse/SharedParse.h"

#include "parse/Attempt.h"
#include "clang/AST/DeclBase.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cllint::tool {
namespace {

/// Starts on an empty file, reads the prelude, and then forks for each job.
class SharedAttempt final : public Attempt {
public:
  SharedAttempt(const Prelude &Common, ArrayRef<Job> Jobs, const Project &In,
                const WorkLimits &Limits)
      : Attempt(Jobs.front(), In), Common(Common), Jobs(Jobs), Limits(Limits) {}

  bool hasFile() const { return Doing == ParsingFile; }

private:
  FileSystem filesOver(const FileSystem &Disk) const override {
    return Common.Kept ? Common.Kept->over(Disk) : Disk;
  }

  std::string mainFile() const override {
    return (folders::Empty + llvm::sys::path::extension(ToDo->File)).str();
  }

  void configure(CompilerInstance &Compiler) override {
    if (Common.Kept)
      startFromTree(Compiler);
  }

  void start(CompilerInstance &Compiler, tool::HeaderSearch &Search) override {
    // C's headers are parsed about as fast as they are loaded.
    const bool AreWorthKeeping = Common.Keep && Compiler.getLangOpts().CPlusPlus;
    Taken = shareHeaders(
        Compiler.getPreprocessor(),
        {Common.Defined, Common.Headers, Common.Kept ? Common.Kept->Taken : TakenAhead(),
         [this, &Search, AreWorthKeeping] { return branch(Search, AreWorthKeeping); }});
  }

  /// Gives, in each new branch, the file to go on with.
  std::string branch(tool::HeaderSearch &Search, bool AreWorthKeeping) {
    if (AreWorthKeeping && branchTask(Limits)) {
      Doing = KeepingHeaders;
      return folders::Pause.str();
    }
    for (; ToDo != Jobs.end() && !Result.Met.Failed; ++ToDo) {
      if (!branchTask(Limits))
        continue;
      if (!Search.changeTo(ToDo->File))
        break;
      Doing = ParsingFile;
      return ToDo->File;
    }
    endTask();
  }

  void onDeclaration(CompilerInstance &Compiler, const Decl &New) override {
    if (Doing != KeepingHeaders ||
        !Compiler.getSourceManager().isWrittenInMainFile(New.getBeginLoc()))
      return;
    if (std::optional<TakenAhead> Ahead = Taken();
        Ahead && Result.Met.isClean() && canWriteTree(Compiler))
      Common.Keep({std::move(*Ahead), Read(), writeTree(Compiler)}, Result.Inputs);
    endTask();
  }

  /// The end of the input is not where the file ends, so an error there would be misplaced.
  void onError(StringRef File) override {
    if (File.starts_with(folders::Empty))
      endTask();
    // It may come from a value that no file has.
    if (Doing == ReadingHeaders &&
        llvm::is_contained(llvm::make_second_range(Common.Defined), OwnValue))
      endTask();
  }

  const Prelude &Common;
  const ArrayRef<Job> Jobs;
  const WorkLimits &Limits;
  enum { ReadingHeaders, KeepingHeaders, ParsingFile } Doing = ReadingHeaders;
  std::function<std::optional<TakenAhead>()> Taken;
};

} // namespace

std::pair<size_t, Parsed> parseAfter(const Prelude &Common, ArrayRef<Job> Jobs, const Project &In,
                                     const WorkLimits &Limits) {
  SharedAttempt First(Common, Jobs, In, Limits);
  First.run();
  if (!First.hasFile() || (Common.Kept && First.Result.Met.Failed))
    endTask();
  if (Common.Kept)
    merge(First.Result.Read, Common.Kept->Read);
  return {First.ToDo - Jobs.begin(), conclude(First)};
}

} // namespace cllint::tool
