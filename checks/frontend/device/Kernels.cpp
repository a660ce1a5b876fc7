// Runs Clang on OpenCL C, again with what an attempt has shown to be missing.
#include "frontend/device/Kernels.h"

#include "frontend/device/Accesses.h"
#include "frontend/device/Builtins.h"
#include "frontend/device/Signatures.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;

namespace cllint::frontend {
namespace {

constexpr unsigned MostAttempts = 6;
constexpr StringRef SomeType = "float", SomeNumber = "16";
constexpr StringRef SourceName = "/cl-lint/program.cl";

struct Attempt {
  const kernels::Request &Given;
  /// The macros that the build is taken to define, each with a value that lets the source parse.
  std::map<std::string, std::string> Guesses = {};
  std::set<std::string> Folders = {};
  kernels::HeaderFinder FindHeader = nullptr;
  std::vector<SourceLocation> Errors = {};
  bool LacksHeader = false, FoundHeader = false;
  std::map<std::string, std::string> Wanted = {};
  std::optional<kernels::Unit> Result = kernels::Unit();
  Variants *Builds = nullptr;
  bool IsLast = false;
  /// Buffers are known to go through pointers that name no address space.
  bool ThroughGeneric = false;

  /// Another attempt is sure to follow, and needs only the names of the missing headers.
  bool isSpent() const { return !IsLast && (FoundHeader || (LacksHeader && Given.HasAllFlags)); }
};

class ErrorLog final : public DiagnosticConsumer {
public:
  explicit ErrorLog(Attempt &Run) : Run(Run) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level, const Diagnostic &Info) override {
    if (Level < DiagnosticsEngine::Error || !Info.hasSourceManager() ||
        Info.getLocation().isInvalid())
      return;
    Run.Errors.push_back(Info.getLocation());
    const bool IsType = Info.getID() == diag::err_unknown_typename;
    if (!IsType && Info.getID() != diag::err_undeclared_var_use)
      return;
    const SourceManager &Sources = Info.getSourceManager();
    const auto [File, Offset] = Sources.getDecomposedSpellingLoc(Info.getLocation());
    const StringRef Rest = Sources.getBufferData(File).substr(Offset);
    const StringRef Name =
        Rest.take_while([](char Each) { return isAsciiIdentifierContinue(Each); });
    if (Name.empty() || Rest.drop_front(Name.size()).ltrim().starts_with("("))
      return;
    if (const StringRef Defined = Run.Builds->someDefinition(Name); !Defined.empty())
      Run.Wanted[Name.str()] = Defined;
    // A cast makes the name of a type look like that of a variable.
    else if (!Run.Given.HasAllFlags && (IsType || !Run.Wanted.contains(Name.str())))
      Run.Wanted[Name.str()] = IsType ? SomeType : SomeNumber;
  }

private:
  Attempt &Run;
};

class HeaderLog final : public PPCallbacks {
public:
  HeaderLog(Attempt &Run, const Preprocessor &PP) : Run(Run), PP(PP) {}

  bool FileNotFound(StringRef Name) override {
    const OptionalFileEntryRef From = PP.getCurrentFileLexer()->getFileEntry();
    const std::string Folder =
        Run.FindHeader(Name, From && From->getName() != SourceName ? From->getName() : "");
    Run.LacksHeader = true;
    Run.FoundHeader |= !Folder.empty() && Run.Folders.insert(Folder).second;
    return true;
  }

private:
  Attempt &Run;
  const Preprocessor &PP;
};

class Shortcuts final : public SemaConsumer {
public:
  explicit Shortcuts(const Attempt &Run) : Run(Run) {}
  void InitializeSema(Sema &Semantics) override { keepBuiltins(Semantics); }
  bool shouldSkipFunctionBody(Decl *D) override {
    const auto *F = dyn_cast<FunctionDecl>(D);
    return Run.isSpent() ||
           (F && !isKernel(*F) && !Run.IsLast && !mayMatter(*F, Run.ThroughGeneric));
  }

private:
  const Attempt &Run;
};

class ReadAction final : public ASTFrontendAction {
public:
  explicit ReadAction(Attempt &Run) : Run(Run) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler, StringRef) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    auto Watcher = std::make_unique<Variants>(PP, Run.Given);
    Run.Builds = Watcher.get();
    for (const auto &[Name, Value] : Run.Guesses)
      Run.Builds->loosen(Name);
    for (const std::string &Name : Run.Given.Loose)
      Run.Builds->loosen(Name);
    PP.addPPCallbacks(std::move(Watcher));
    PP.addPPCallbacks(std::make_unique<HeaderLog>(Run, PP));
    Compiler.getFrontendOpts().SkipFunctionBodies = true;
    return std::make_unique<Shortcuts>(Run);
  }

  void EndSourceFileAction() override {
    if (Run.isSpent())
      return;
    // What has a hole in it is no better known than what has an error.
    const SourceManager &Sources = getCompilerInstance().getSourceManager();
    for (const size_t Offset : Run.Given.Holes)
      Run.Errors.push_back(Sources.getComposedLoc(Sources.getMainFileID(), Offset));
    Run.Result = readSignatures(getCompilerInstance().getASTContext(), *Run.Builds, Run.Errors);
  }

private:
  Attempt &Run;
};

void attempt(Attempt &Run, llvm::vfs::FileSystem &Below) {
  // Without a word on the version, a build is for 1.2; 2.0 takes nearly all that is written for it.
  std::vector<std::string> Command{"clang",
                                   "-fsyntax-only",
                                   "-resource-dir",
                                   CL_LINT_RESOURCE_DIR,
                                   "--target=spir64",
                                   "-nostdlibinc",
                                   "-w",
                                   "-Wno-everything",
                                   "-ferror-limit=0",
                                   "-fno-spell-checking",
                                   "-fno-caret-diagnostics",
                                   "-D__OPENCL_VERSION__=200",
                                   Run.Given.HasAllFlags ? "-cl-std=CL1.2" : "-cl-std=CL2.0"};
  llvm::append_range(Command, Run.Given.Flags);
  for (const auto &[Name, Value] : Run.Guesses)
    Command.push_back((Twine("-D") + Name + "=" + Value).str());
  for (const std::string &Folder : Run.Folders)
    Command.push_back("-I" + Folder);
  Command.push_back(SourceName.str());

  const auto Source = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  const auto Disk = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(&Below);
  Disk->pushOverlay(Source);
  Source->addFile(SourceName, 0, llvm::MemoryBuffer::getMemBuffer(Run.Given.Source));
  const auto Files = llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), Disk);
  ErrorLog Log(Run);
  tooling::ToolInvocation Compiler(Command, std::make_unique<ReadAction>(Run), Files.get());
  Compiler.setDiagnosticConsumer(&Log);
  Compiler.run();
}

} // namespace

kernels::Unit parseKernels(const kernels::Request &Given, llvm::vfs::FileSystem &Disk,
                           kernels::HeaderFinder FindHeader) {
  kernels::Request Wanted = Given;
  std::map<std::string, std::string> Guesses;
  std::set<std::string> Folders;
  bool ThroughGeneric = false;
  for (unsigned Count = 1;; ++Count) {
    Attempt Run{Wanted, Guesses, Folders, FindHeader};
    Run.IsLast = Count == MostAttempts;
    Run.ThroughGeneric = ThroughGeneric;
    attempt(Run, Disk);
    ThroughGeneric |= !Run.Result;
    Folders = Run.Folders;
    bool Again = Run.FoundHeader;
    // A header that is nowhere may define any macro.
    if (!Again && Run.LacksHeader)
      Again = std::exchange(Wanted.HasAllFlags, false);
    // A variable of an unknown type is undeclared too, so types go first.
    for (const bool Numbers : {false, true})
      for (const bool Wait = Again; const auto &[Name, Value] : Run.Wanted)
        if (!Wait && (Value == SomeNumber) == Numbers)
          Again |= Guesses.try_emplace(Name, Value).second;
    if ((Again || !Run.Result) && !Run.IsLast)
      continue;
    // The build may give a kernel its name through a macro.
    const auto MayBeMacro = [](const auto &Each) {
      const StringRef Name = Each.first;
      return Name.upper() == Name || Name.contains_insensitive("name");
    };
    Run.Result->IsComplete &=
        !Run.LacksHeader && (Wanted.HasAllFlags || llvm::none_of(Run.Result->Kernels, MayBeMacro));
    return std::move(*Run.Result);
  }
}

} // namespace cllint::frontend
