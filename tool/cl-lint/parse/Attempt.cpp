#include "parse/Attempt.h"

#include "frontend/Frontend.h"
#include "leniency/Platform.h"
#include "leniency/Trials.h"
#include "parse/Remedies.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Tooling/ArgumentsAdjusters.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cllint::tool {
namespace {

constexpr size_t MostErrors = 10'000;

bool isUnknownName(unsigned Error) {
  return llvm::is_contained<std::initializer_list<unsigned>>(
      {diag::err_undeclared_var_use, diag::err_undeclared_use, diag::err_unknown_typename,
       diag::err_unknown_type_or_class_name_suggest, diag::err_no_template,
       diag::err_typename_nested_not_found, diag::err_typecheck_decl_incomplete_type,
       diag::err_typecheck_incomplete_tag, diag::err_incomplete_member_access},
      Error);
}

class SkipMissingHeaders final : public PPCallbacks {
public:
  SkipMissingHeaders(Preprocessor &PP, Attempt &Run)
      : PP(PP), Result(Run.Result.Met), Names(*Run.Names), Tokens(Run.Tokens) {}

  bool FileNotFound(StringRef Name) override {
    // The lexer stands on the directive's line, or at the start of the next.
    auto *File = static_cast<Lexer *>(PP.getCurrentFileLexer());
    if (!std::ranges::count(Result.Missing, Name, &Complaint::Text)) {
      Position At =
          File ? positionOf(File->getSourceLocation().getLocWithOffset(-1), PP.getSourceManager())
               : Position();
      At.Column = 1;
      Result.Missing.push_back({std::move(At), Name.str()});
    }
    if (Tokens[Tokens.size() - 1].is(tok::comma, tok::equal, tok::l_paren))
      standForKernelSource(Name);
    return Names.IsNeeded = true;
  }

private:
  /// Where a value is due, `blur.cl.h` or `blur.clx` is the text of `blur.cl` as a string.
  void standForKernelSource(StringRef Name) {
    const size_t End = Name.rfind(".cl");
    if (End == StringRef::npos || Name.find_first_of("\\\"") != StringRef::npos)
      return;
    auto Text = std::make_unique<Token[]>(1);
    Text[0].startToken();
    Text[0].setKind(tok::string_literal);
    const SourceLocation At = Tokens[Tokens.size() - 1].Where;
    PP.CreateString(
        (R"("\n#include \")" + llvm::sys::path::filename(Name.take_front(End)) + R"(.cl\"\n")")
            .str(),
        Text[0], At, At);
    PP.EnterTokenStream(std::move(Text), 1, true, false);
  }

  Preprocessor &PP;
  Problems &Result;
  StandIns &Names;
  const frontend::TokenLog &Tokens;
};

/// Most templates of a library are never instantiated, so their bodies are parsed on demand. That
/// changes nothing for the C++ library and the bindings, which keep to their own names.
class DelayLibraryTemplates final : public PPCallbacks {
public:
  explicit DelayLibraryTemplates(CompilerInstance &Compiler) : Compiler(Compiler) {
    for (const auto &Each : Compiler.getHeaderSearchOpts().UserEntries)
      if (Standard.empty() && Compiler.getVirtualFileSystem().exists(Each.Path + "/cstddef") &&
          Compiler.getVirtualFileSystem().exists(Each.Path + "/vector"))
        Standard = Each.Path + "/";
  }

  void FileChanged(SourceLocation At, FileChangeReason, SrcMgr::CharacteristicKind Kind,
                   FileID) override {
    const StringRef File = Compiler.getSourceManager().getFilename(At);
    Compiler.getLangOpts().DelayedTemplateParsing =
        SrcMgr::isSystem(Kind) &&
        (File.ends_with("/CL/opencl.hpp") ||
         (!Standard.empty() && File.starts_with(Standard) && frontend::hasNeededTemplates(File)));
  }

private:
  CompilerInstance &Compiler;
  /// The include path of the C++ library.
  std::string Standard;
};

std::vector<std::string> commandFor(const Job &ToDo, const std::string &Main) {
  const std::string Resources = "-resource-dir=" CL_LINT_RESOURCE_DIR;
  std::vector<std::string> Command{"clang",    Resources, "-Xclang",
                                   "-include", "-Xclang", folders::StandIns.str()};
  llvm::append_range(Command, platformFlags(ToDo.Switched));
  llvm::append_range(Command, ToDo.Flags);
  llvm::append_range(Command, ToDo.ExtraArgs);
  if (ToDo.IsInferred)
    Command.insert(Command.end(), {"-iquote" + folders::Quoted.str(), "-I" + folders::First.str()});
  // What old dialects allowed is, to Clang, a warning that is an error by default.
  Command.insert(Command.end(), {"-Wno-everything", "-w", "-ferror-limit=0", "-fno-spell-checking",
                                 "-fno-caret-diagnostics", "-fbracket-depth=2048", Main});
  for (const tooling::ArgumentsAdjuster &Adjust :
       {tooling::getClangStripOutputAdjuster(), tooling::getClangStripDependencyFileAdjuster(),
        tooling::getClangSyntaxOnlyAdjuster()})
    Command = Adjust(Command, Main);
  return Command;
}

} // namespace

Attempt::Attempt(const Job &ToDo, const Project &In)
    : ToDo(&ToDo), In(In), Names(llvm::makeIntrusiveRefCnt<StandIns>(
                               Tokens, [this](SourceLocation At, std::string Text) {
                                 complain(At, std::move(Text), true);
                               })) {}

/// Keeps the first complaint of each line.
void Attempt::complain(SourceLocation At, std::string Text, bool IsUnknownName) {
  const PresumedLoc Place = Sources->getPresumedLoc(At);
  if (!TrialErrors && Result.Met.Errors.size() < MostErrors &&
      (Place.isInvalid() || Lines.emplace(Place.getFileID(), Place.getLine()).second))
    Result.Met.Errors.push_back({positionOf(At, *Sources), std::move(Text), IsUnknownName});
}

class Attempt::ErrorLog final : public DiagnosticConsumer {
public:
  explicit ErrorLog(Attempt &Run) : Run(Run) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level, const Diagnostic &Info) override {
    if (Level < DiagnosticsEngine::Error)
      return;
    if (Run.TrialErrors)
      return void(++*Run.TrialErrors);
    Run.Names->IsNeeded = true;
    llvm::SmallString<128> Text;
    Info.FormatDiagnostic(Text);
    Problems &Met = Run.Result.Met;
    const SourceLocation At = Info.getLocation();
    // An error with no place is about the command line.
    if (!Run.Sources || At.isInvalid()) {
      Met.Failed = true;
      return Met.Errors.push_back({{}, Text.str().str()});
    }
    if (const PresumedLoc Place = Run.Sources->getPresumedLoc(At); Place.isValid())
      Run.onError(Place.getFilename());
    if (Level == DiagnosticsEngine::Fatal) {
      Met.Failed = true;
      Met.Errors.insert(Met.Errors.begin(), {positionOf(At, *Run.Sources), Text.str().str()});
    } else {
      const bool IsStoodIn = Run.Names->Used.contains(At);
      Run.Errors.push_back(At);
      Run.complain(At, (IsStoodIn ? Text.str().split("; did you").first : Text.str()).str(),
                   IsStoodIn || isUnknownName(Info.getID()));
    }
    if (Info.getID() == diag::err_pp_hash_error)
      Met.Stops.push_back(positionOf(At, *Run.Sources));
    Run.LacksRange |= Info.getID() == diag::err_for_range_invalid && Text.str().contains("_BitInt");
  }

private:
  Attempt &Run;
};

class Attempt::Lowerer final : public SemaConsumer {
public:
  Lowerer(Attempt &Run, CompilerInstance &Compiler) : Run(Run), Compiler(Compiler) {}

  void InitializeSema(Sema &Semantics) override {
    Pending = &Semantics.PendingInstantiations;
    Run.Names->InitializeSema(Semantics);
    Semantics.addExternalSource(Run.Names.get());
  }

  bool shouldSkipFunctionBody(Decl *D) override {
    if (D->isInvalidDecl())
      Invalid.push_back(D);
    return !frontend::needsBody(*D);
  }

  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *Queued) override {
    if (!Pending->empty() && Pending->back().first == Queued && !frontend::needsInstance(*Queued))
      Pending->pop_back();
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    Run.onDeclaration(Compiler, **Group.begin());
    return true;
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    Run.Result.Read = Run.Read();
    Run.Result.Outside = outsideMacros(Compiler.getPreprocessor(), Run.In, Run.ToDo->File);
    frontend::Settings Given{Run.In.Settings.of(Run.ToDo->File).Wrappers,
                             &Run.Result.Met.Misfit,
                             {},
                             &Run.Tokens,
                             Invalid,
                             std::bind_front(&Lowerer::tryTemplate, this)};
    for (const SourceLocation Each : Run.Errors)
      Given.Errors.push_back(Each.getRawEncoding());
    Run.Result.Module = frontend::lowerTranslationUnit(Context, Given);
    Run.Remedies = findRemedies(Run, Compiler);
  }

private:
  const FunctionDecl *tryTemplate(const FunctionDecl &Pattern) {
    // The end of the file has closed the scope that a late parse of a library's template needs.
    Sema &Semantics = Compiler.getSema();
    Semantics.TUScope = Semantics.getCurScope();
    Run.TrialErrors = 0;
    const FunctionDecl *Instance = instantiateOnTrial(Pattern, Semantics);
    return *Run.TrialErrors ? nullptr : Instance;
  }

  Attempt &Run;
  CompilerInstance &Compiler;
  std::deque<Sema::PendingImplicitInstantiation> *Pending = nullptr;
  std::vector<const Decl *> Invalid;
};

class Attempt::Action final : public ASTFrontendAction {
public:
  Action(Attempt &Run, tool::HeaderSearch &Search) : Run(Run), Search(Search) {}

  bool BeginInvocation(CompilerInstance &Compiler) override {
    Run.configure(Compiler);
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler, StringRef) override {
    Compiler.getFrontendOpts().SkipFunctionBodies = true;
    // The worker ends soon, which frees the tree far faster than taking it apart.
    Compiler.getFrontendOpts().DisableFree = true;
    Preprocessor &PP = Compiler.getPreprocessor();
    PP.addPPCallbacks(std::make_unique<SkipMissingHeaders>(PP, Run));
    Run.Sources = &Compiler.getSourceManager();
    Run.Tokens.watch(PP);
    switchPlatform(PP, Run.ToDo->Switched);
    Run.Read = recordFiles(PP, Run.In.Root);
    // The C++20 library depends on where its names are looked up.
    if (const LangOptions &Language = Compiler.getLangOpts();
        Language.CPlusPlus && !Language.CPlusPlus20 && !Language.DelayedTemplateParsing)
      PP.addPPCallbacks(std::make_unique<DelayLibraryTemplates>(Compiler));
    // No flag adds a folder that comes last and yet is the user's own.
    if (const OptionalDirectoryEntryRef Last =
            Compiler.getFileManager().getOptionalDirectoryRef(folders::Last))
      PP.getHeaderSearchInfo().AddSystemSearchPath(DirectoryLookup(*Last, SrcMgr::C_User, false));
    return std::make_unique<Lowerer>(Run, Compiler);
  }

  void ExecuteAction() override {
    Run.start(getCompilerInstance(), Search);
    ASTFrontendAction::ExecuteAction();
  }

private:
  Attempt &Run;
  tool::HeaderSearch &Search;
};

void Attempt::run() {
  const auto Search = llvm::makeIntrusiveRefCnt<tool::HeaderSearch>(In.Headers, ToDo->File);
  const auto Disk = llvm::makeIntrusiveRefCnt<InputLog>(Search, In.Root, Result.Inputs);
  // If a build's folder is gone, its relative include paths find nothing, and the tree is searched.
  if (Disk->exists(ToDo->Directory))
    std::ignore = Disk->setCurrentWorkingDirectory(ToDo->Directory);
  const auto Files = llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), filesOver(Disk));
  ErrorLog Log(*this);
  tooling::ToolInvocation Compiler(commandFor(*ToDo, mainFile()),
                                   std::make_unique<Action>(*this, *Search), Files.get());
  Compiler.setDiagnosticConsumer(&Log);
  Compiler.run();
  Result.Met.Failed |= !Result.Module.Source;
}

} // namespace cllint::tool
