#include "parse/Parse.h"

#include "frontend/Frontend.h"
#include "output/Sources.h"
#include "parse/Includes.h"
#include "parse/StandIns.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Tooling/ArgumentsAdjusters.h"
#include "clang/Tooling/Inclusions/StandardLibrary.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/FileSystem.h"

using namespace clang;

namespace cllint::tool {
namespace {

/// One run of the compiler.
struct Attempt {
  const Project &In;
  Parsed Result = {};
  IntrusiveRefCntPtr<StandIns> Names = llvm::makeIntrusiveRefCnt<StandIns>();
  std::vector<SourceLocation> Errors = {};
};

class ErrorLog final : public DiagnosticConsumer {
public:
  explicit ErrorLog(Attempt &Run) : Run(Run) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level, const Diagnostic &Info) override {
    if (Level < DiagnosticsEngine::Error)
      return;
    const bool Located = Info.hasSourceManager() && Info.getLocation().isValid();
    const bool MadeUpFor = Run.Names->Used.contains(Info.getLocation());
    // An error with no place is about the command line.
    Run.Result.Failed |= Level == DiagnosticsEngine::Fatal || !Located;
    if (!MadeUpFor)
      Run.Errors.push_back(Info.getLocation());
    if (!Run.Result.FirstError.empty() && Level != DiagnosticsEngine::Fatal)
      return;
    llvm::SmallString<128> Text;
    if (const PresumedLoc At =
            Located ? Info.getSourceManager().getPresumedLoc(Info.getLocation()) : PresumedLoc();
        At.isValid())
      Text = displayPath(At.getFilename()) + ":" + std::to_string(At.getLine()) + ": ";
    Info.FormatDiagnostic(Text);
    Run.Result.FirstError = MadeUpFor ? Text.str().split("; did you").first : Text.str();
  }

private:
  Attempt &Run;
};

class SkipMissingHeaders final : public PPCallbacks {
public:
  explicit SkipMissingHeaders(Parsed &Result) : Result(Result) {}

  bool FileNotFound(StringRef Name) override {
    if (Result.MissingHeader.empty())
      Result.MissingHeader = Name;
    return true;
  }

private:
  Parsed &Result;
};

class Lowerer final : public SemaConsumer {
public:
  explicit Lowerer(Attempt &Run) : Run(Run) {}

  void InitializeSema(Sema &Semantics) override {
    Run.Names->InitializeSema(Semantics);
    Semantics.addExternalSource(Run.Names.get());
  }

  bool shouldSkipFunctionBody(Decl *D) override { return !frontend::needsBody(*D); }

  void HandleTranslationUnit(ASTContext &Context) override {
    frontend::Settings Given{Run.In.Settings.Wrappers, {}, &Run.Result.Misfit};
    for (const SourceLocation Each : Run.Errors)
      Given.Errors.push_back(Each.getRawEncoding());
    Run.Result.Module = frontend::lowerTranslationUnit(Context, Given);
  }

private:
  Attempt &Run;
};

class LowerAction final : public ASTFrontendAction {
public:
  explicit LowerAction(Attempt &Run) : Run(Run) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler, StringRef) override {
    Compiler.getFrontendOpts().SkipFunctionBodies = true;
    Preprocessor &PP = Compiler.getPreprocessor();
    PP.addPPCallbacks(std::make_unique<SkipMissingHeaders>(Run.Result));
    // No flag adds a folder that comes last and yet is the user's own.
    if (const OptionalDirectoryEntryRef Last =
            Compiler.getFileManager().getOptionalDirectoryRef(folders::Last))
      PP.getHeaderSearchInfo().AddSystemSearchPath(DirectoryLookup(*Last, SrcMgr::C_User, false));
    return std::make_unique<Lowerer>(Run);
  }

private:
  Attempt &Run;
};

Attempt attempt(const Job &ToDo, const Project &In) {
  std::vector<std::string> Command{"clang", "-resource-dir=" CL_LINT_RESOURCE_DIR};
  llvm::append_range(Command, ToDo.Flags);
  llvm::append_range(Command, In.Settings.ExtraArgs);
  if (ToDo.IsInferred)
    Command.insert(Command.end(),
                   {"-iquote" + folders::Quoted.str(), "-I" + folders::OpenCL.str()});
  // What old dialects allowed is, to Clang, a warning that is an error by default.
  Command.insert(Command.end(), {"-Wno-everything", "-w", "-ferror-limit=0", "-fno-spell-checking",
                                 "-fno-caret-diagnostics", "-fbracket-depth=2048", ToDo.File});
  for (const tooling::ArgumentsAdjuster &Adjust :
       {tooling::getClangStripOutputAdjuster(), tooling::getClangStripDependencyFileAdjuster(),
        tooling::getClangSyntaxOnlyAdjuster()})
    Command = Adjust(Command, ToDo.File);

  const IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk = withHeaderSearch(In.Headers, ToDo.File);
  // If a build's folder is gone, its relative include paths find nothing, and the tree is searched.
  std::ignore = Disk->setCurrentWorkingDirectory(ToDo.Directory);
  const auto Files = llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), Disk);
  Attempt Run{In};
  ErrorLog Log(Run);
  tooling::ToolInvocation Compiler(Command, std::make_unique<LowerAction>(Run), Files.get());
  Compiler.setDiagnosticConsumer(&Log);
  Compiler.run();
  Run.Result.Failed |= !Run.Result.Module.Source;
  return Run;
}

} // namespace

Parsed parse(const Job &ToDo, const Project &In) {
  Attempt First = attempt(ToDo, In);
  Job Again = ToDo;
  // A C file that comes to a header of the C++ library is only ever compiled as C++.
  if (const StringRef Missing = First.Result.MissingHeader;
      ToDo.IsInferred && llvm::is_contained(ToDo.Flags, "-xc") &&
      tooling::stdlib::Header::named(("<" + Missing + ">").str(), tooling::stdlib::Lang::CXX) &&
      !Missing.contains('.'))
    Again.Flags.insert(Again.Flags.end(), {"-xc++", "-std=gnu++17"});
  for (const std::string &Macro : First.Names->EmptyMacros)
    Again.Flags.push_back("-D" + Macro + "=");
  if (First.Result.Module.Seen.empty())
    llvm::append_range(Again.Flags, ToDo.Guards);
  if (Again.Flags == ToDo.Flags)
    return std::move(First.Result);
  Parsed Second = attempt(Again, In).Result;
  if (Second.FirstError.empty() && !First.Names->EmptyMacros.empty())
    Second.FirstError = First.Result.FirstError;
  return Second;
}

} // namespace cllint::tool
