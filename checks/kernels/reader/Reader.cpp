// Runs Clang on OpenCL C, again with what an attempt has shown to be missing.
#include "kernels/reader/Reader.h"

#include "kernels/reader/Accesses.h"
#include "kernels/reader/Builtins.h"
#include "kernels/reader/Compiler.h"
#include "kernels/reader/Numbers.h"
#include "kernels/reader/Signatures.h"
#include "kernels/reader/Surroundings.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

namespace cllint::kernels {
namespace {

/// How often a source is parsed again with more headers or macros.
constexpr unsigned MostMends = 4;
constexpr StringRef SomeType = "float", SomeNumber = "16";

/// What earlier attempts have learned of a source.
struct Plan {
  Request Given;
  /// The macros that the build is taken to define, each with a value that lets the source parse.
  std::map<std::string, std::string> Guesses = {};
  std::set<std::string> Folders = {};
  Bodies Needed = Bodies::OfBuffers;
  /// The functions that have an error with only some overloads of the built-ins.
  std::set<std::string> NeedAllOverloads = {};
  unsigned Mends = 0;
};

struct Attempt {
  Plan &Known;
  HeaderFinder FindHeader;
  Variants *Builds = nullptr;
  IntrusiveRefCntPtr<Numbers> StandIns = nullptr;
  std::optional<Builtins> Library = std::nullopt;
  std::vector<ParseError> Errors = {};
  bool LacksHeader = false, FoundHeader = false, LacksOverload = false;
  std::map<std::string, std::string> Wanted = {};
  /// Nothing, if a body that was skipped is needed.
  std::optional<Unit> Result = Unit();

  bool mayMend() const { return Known.Mends < MostMends; }
  /// Another attempt is sure to follow, and needs only the names of the missing headers.
  bool isSpent() const {
    return mayMend() && (FoundHeader || (LacksHeader && Known.Given.HasAllFlags));
  }

  void want(StringRef Name, bool IsType) {
    if (const StringRef Defined = Builds->someDefinition(Name); !Defined.empty())
      Wanted[Name.str()] = Defined;
    // In `sizeof(T)`, the name of a type looks like that of a variable.
    else if (Builds->mayBeDefined(Name) && (IsType || !Wanted.contains(Name.str())))
      Wanted[Name.str()] = IsType ? SomeType : SomeNumber;
  }
};

class ErrorLog final : public DiagnosticConsumer {
public:
  explicit ErrorLog(Attempt &Run) : Run(Run) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level, const Diagnostic &Info) override {
    if (Level < DiagnosticsEngine::Error || !Info.hasSourceManager() ||
        Info.getLocation().isInvalid() || !Run.StandIns ||
        Run.StandIns->Used.erase(Info.getLocation()))
      return;
    llvm::SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    Run.Errors.push_back(
        {Info.getLocation(), Message.str().str(),
         Info.getID() >= diag::DIAG_START_PARSE && Info.getID() < diag::DIAG_START_AST});
    Run.Errors.back().IsPlain |=
        Info.getID() == diag::err_expected || Info.getID() == diag::err_expected_after;
    const bool IsType = Info.getID() == diag::err_unknown_typename;
    if (!IsType && Info.getID() != diag::err_undeclared_var_use) {
      if (Run.Library && Run.Library->isNarrowed())
        Run.LacksOverload |= Run.Known.NeedAllOverloads.insert(Run.Library->caller()).second;
      return;
    }
    const SourceManager &Sources = Info.getSourceManager();
    const auto [File, Offset] = Sources.getDecomposedSpellingLoc(Info.getLocation());
    const StringRef Text = Sources.getBufferData(File);
    const StringRef Name =
        Text.substr(Offset).take_while([](char Each) { return isAsciiIdentifierContinue(Each); });
    const Surroundings Around(Text, Offset, Name.size());
    if (Name.empty() || Around.After.starts_with("("))
      return;
    Run.want(Name, IsType || Around.suggestsType());
    Run.Errors.back().IsPlain = !IsType;
    Run.Errors.back().Undeclared = Name;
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
        Run.FindHeader(Name, From && From->getName() != KernelSourceName ? From->getName() : "");
    Run.LacksHeader = true;
    Run.FoundHeader |= !Folder.empty() && Run.Known.Folders.insert(Folder).second;
    return true;
  }

private:
  Attempt &Run;
  const Preprocessor &PP;
};

class Shortcuts final : public SemaConsumer {
public:
  explicit Shortcuts(Attempt &Run) : Run(Run) {}

  void InitializeSema(Sema &Semantics) override {
    Builtins &Library = Run.Library.emplace(Semantics, Run.Known.NeedAllOverloads);
    Semantics.getPreprocessor().setTokenWatcher([&](const Token &Next) { Library.watch(Next); });
    Run.StandIns = llvm::makeIntrusiveRefCnt<Numbers>(Semantics, *Run.Builds);
    Semantics.addExternalSource(Run.StandIns.get());
  }

  bool shouldSkipFunctionBody(Decl *D) override {
    const auto *F = dyn_cast<FunctionDecl>(D);
    return Run.isSpent() || (F && !isKernel(*F) && !mayMatter(*F, Run.Known.Needed));
  }

private:
  Attempt &Run;
};

class ReadAction final : public ASTFrontendAction {
public:
  explicit ReadAction(Attempt &Run) : Run(Run) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler, StringRef) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    auto Watcher = std::make_unique<Variants>(PP, Run.Known.Given);
    Run.Builds = Watcher.get();
    for (const auto &[Name, Value] : Run.Known.Guesses)
      Run.Builds->loosen(Name);
    for (const std::string &Name : Run.Known.Given.Loose)
      Run.Builds->loosen(Name);
    PP.addPPCallbacks(std::move(Watcher));
    PP.addPPCallbacks(std::make_unique<HeaderLog>(Run, PP));
    Compiler.getFrontendOpts().SkipFunctionBodies = true;
    return std::make_unique<Shortcuts>(Run);
  }

  void EndSourceFileAction() override {
    if (Run.isSpent())
      return;
    // A name may be meant for more than a number, or for a conditional to test.
    if (!Run.Errors.empty() && Run.StandIns)
      for (const StringRef Name : llvm::make_first_range(Run.StandIns->Declared))
        if (Name == Name.upper() || !Run.Builds->someDefinition(Name).empty())
          Run.want(Name, false);
    // A part of the source that is not known is treated like one that has an error.
    const SourceManager &Sources = getCompilerInstance().getSourceManager();
    for (const size_t Offset : Run.Known.Given.Holes)
      Run.Errors.push_back({Sources.getComposedLoc(Sources.getMainFileID(), Offset),
                            "a piece of the text is not known"});
    Run.Result = readSignatures(getCompilerInstance().getASTContext(), *Run.Builds, Run.Errors);
  }

private:
  Attempt &Run;
};

void attempt(Attempt &Run, llvm::vfs::FileSystem &Disk) {
  Request Whole = Run.Known.Given;
  for (const auto &[Name, Value] : Run.Known.Guesses)
    Whole.Flags.push_back((Twine("-D") + Name + "=" + Value).str());
  for (const std::string &Folder : Run.Known.Folders)
    Whole.Flags.push_back("-I" + Folder);
  ErrorLog Log(Run);
  compileKernels(Whole, Disk, std::make_unique<ReadAction>(Run), Log);
}

/// Adds the headers, or else the macros, that an attempt has missed. False if there are none.
bool mend(Plan &Known, const Attempt &Run) {
  // A header that is nowhere may define any macro.
  if (Run.FoundHeader || (Run.LacksHeader && std::exchange(Known.Given.HasAllFlags, false)))
    return true;
  // A variable of an unknown type is undeclared too, so types go first.
  for (const bool AsNumbers : {false, true}) {
    const size_t Before = Known.Guesses.size();
    for (const auto &[Name, Value] : Run.Wanted)
      if ((Value == SomeNumber) == AsNumbers)
        Known.Guesses.try_emplace(Name, Value);
    if (Known.Guesses.size() > Before)
      return true;
  }
  return false;
}

/// The build may give a kernel its name through a macro.
bool mayBeMacro(StringRef Kernel) {
  return Kernel.upper() == Kernel || Kernel.contains_insensitive("name");
}

} // namespace

Unit parseKernels(const Request &Given, llvm::vfs::FileSystem &Disk, HeaderFinder FindHeader) {
  for (Plan Known{Given};;) {
    Attempt Run{Known, FindHeader};
    attempt(Run, Disk);

    if (!Run.Result)
      Known.Needed = Known.Needed == Bodies::OfBuffers ? Bodies::OfGenericPointers : Bodies::All;
    if (Run.mayMend() && mend(Known, Run)) {
      ++Known.Mends;
    } else if (Run.Result && !Run.LacksOverload) {
      Run.Result->LacksHeader = Run.LacksHeader;
      if (Known.Mends || Run.LacksHeader || !Given.Loose.empty())
        Run.Result->SureError.reset();
      Run.Result->IsComplete &=
          !Run.LacksHeader &&
          (Known.Given.HasAllFlags ||
           llvm::none_of(llvm::make_first_range(Run.Result->Kernels), mayBeMacro));
      return std::move(*Run.Result);
    }
  }
}

} // namespace cllint::kernels
