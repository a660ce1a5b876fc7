// The checks as a clang-tidy module.
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "common/Configs.h"
#include "frontend/Frontend.h"
#include "interpreter/Analysis.h"
#include "kernels/reader/Reader.h"
#include "program/Link.h"
#include "rules/Registry.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Path.h"
#if LLVM_VERSION_MAJOR < 22
#include "clang-tidy/ClangTidyModuleRegistry.h"
#endif

using namespace clang;
using namespace clang::tidy;

namespace cllint {
namespace {

/// One analysis of a file, which all the enabled checks share.
class SharedAnalysis {
public:
  /// The analysis of the file that clang-tidy is setting up its checks for.
  static std::shared_ptr<SharedAnalysis> current() {
    static thread_local std::weak_ptr<SharedAnalysis> Latest;
    std::shared_ptr<SharedAnalysis> Found = Latest.lock();
    if (!Found || Found->Outcome)
      Latest = Found = std::make_shared<SharedAnalysis>();
    return Found;
  }

  /// `Strict` is clang-tidy's own option, which wins over the configuration's.
  void enable(const rules::Rule &Rule, std::optional<bool> Strict) {
    Wanted.emplace_back(&Rule, Strict);
  }

  llvm::ArrayRef<Finding> findings(ASTContext &Context) {
    if (!Outcome)
      Outcome = analyze(Context);
    return Outcome->Findings;
  }

  /// What is wrong with the configuration, for the first check that asks.
  std::string takeComplaint() { return std::exchange(Complaint, ""); }

private:
  interpreter::Result analyze(ASTContext &Context) {
    const SourceManager &Sources = Context.getSourceManager();
    llvm::SmallString<256> File;
    std::ignore = Sources.getFileManager().getVirtualFileSystem().getRealPath(
        Sources.getFilename(Sources.getLocForStartOfFile(Sources.getMainFileID())), File);
    tool::Configs All;
    if (llvm::Error Broken = All.addFolder(llvm::sys::path::parent_path(File))) {
      Complaint = toString(std::move(Broken));
      return {};
    }
    const tool::Config &Settings = All.of(File);
    std::vector<opencl::EnabledCheck> Checks;
    for (const auto &[Rule, Strict] : Wanted)
      if (Settings.Checks.enables(Rule->Name, true))
        Checks
            .emplace_back(
                Rule->enable({Strict.value_or(Settings.Checks.isStrict(Rule->Name, false))}))
            .Covers = [&](StringRef Path) { return !All.excludes(Path); };
    std::vector<ir::Module> One;
    One.push_back(frontend::lowerTranslationUnit(Context, {Settings.Wrappers, &Complaint}));
    const ir::Module Program = program::link(std::move(One));
    const kernels::Files Kernels(llvm::vfs::createPhysicalFileSystem(),
                                 [&](StringRef) -> auto & { return Settings.Kernels; });
    return interpreter::analyze(Program, {Program, kernels::parseKernels, Kernels},
                                rules::withAllOthers(Checks), Settings.CallOrders);
  }

  std::vector<std::pair<const rules::Rule *, std::optional<bool>>> Wanted;
  std::string Complaint;
  std::optional<interpreter::Result> Outcome;
};

class OpenCLCheck final : public ClangTidyCheck {
public:
  OpenCLCheck(const rules::Rule &Rule, ClangTidyContext *Context)
      : ClangTidyCheck(Rule.Name, Context), Rule(Rule),
        Strict(Rule.HasOptions ? Options.get<bool>("Strict") : false) {}

  void storeOptions(ClangTidyOptions::OptionMap &Map) override {
    if (Rule.HasOptions)
      Options.store(Map, "Strict", Strict.value_or(false));
  }

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    Analysis = SharedAnalysis::current();
    Analysis->enable(Rule, Strict);
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Match) override {
    SourceManager &Sources = *Match.SourceManager;
    const auto Locate = [&](const Position &Where) {
      const OptionalFileEntryRef File = Sources.getFileManager().getOptionalFileRef(Where.File);
      return File ? Sources.translateLineCol(Sources.getOrCreateFileID(*File, SrcMgr::C_User),
                                             Where.Line, Where.Column)
                  : SourceLocation();
    };
    for (const Finding &F : Analysis->findings(*Match.Context)) {
      if (F.Check != Rule.Name)
        continue;
      // The messages hold the user's names, so they must not be read as formats.
      FixItHint Hint;
      if (const SourceLocation At = F.Fix ? Locate(F.Fix->Where) : SourceLocation(); At.isValid())
        Hint = FixItHint::CreateReplacement(
            CharSourceRange::getCharRange(At, At.getLocWithOffset(F.Fix->Old.size())), F.Fix->New);
      diag(Locate(F.Where), "%0") << F.Message << Hint;
      for (const Note &N : F.Notes)
        diag(Locate(N.Where), "%0", DiagnosticIDs::Note) << N.Message;
    }
    if (const std::string Complaint = Analysis->takeComplaint(); !Complaint.empty())
      diag("%0", DiagnosticIDs::Error) << Complaint;
  }

private:
  const rules::Rule &Rule;
  const std::optional<bool> Strict;
  std::shared_ptr<SharedAnalysis> Analysis;
};

class OpenCLModule final : public ClangTidyModule {
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    for (const rules::Rule &Rule : rules::allRules())
      Factories.registerCheckFactory(Rule.Name, [&Rule](StringRef, ClangTidyContext *Context) {
        return std::make_unique<OpenCLCheck>(Rule, Context);
      });
  }
};

const ClangTidyModuleRegistry::Add<OpenCLModule> Entry("opencl-module",
                                                       "Misuse of the OpenCL host API.");

} // namespace
} // namespace cllint
