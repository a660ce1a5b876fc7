#include "parse/Parse.h"

#include "frontend/Frontend.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Tooling/ArgumentsAdjusters.h"
#include "clang/Tooling/Tooling.h"

using namespace clang;

namespace cllint::tool {
namespace {

class FirstError final : public DiagnosticConsumer {
public:
  void HandleDiagnostic(DiagnosticsEngine::Level Level, const Diagnostic &Info) override {
    if (Level < DiagnosticsEngine::Error || !Text.empty())
      return;
    if (Info.hasSourceManager() && Info.getLocation().isValid())
      Text = Info.getLocation().printToString(Info.getSourceManager()) + ": ";
    Info.FormatDiagnostic(Text);
  }
  llvm::SmallString<128> Text;
};

class Lowerer final : public ASTConsumer {
public:
  explicit Lowerer(ir::Module &Result) : Result(Result) {}
  bool shouldSkipFunctionBody(Decl *D) override { return !frontend::needsBody(*D); }
  void HandleTranslationUnit(ASTContext &Context) override {
    Result = frontend::lowerTranslationUnit(Context);
  }

private:
  ir::Module &Result;
};

class LowerAction final : public ASTFrontendAction {
public:
  explicit LowerAction(ir::Module &Result) : Result(Result) {}
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler, StringRef) override {
    Compiler.getFrontendOpts().SkipFunctionBodies = true;
    return std::make_unique<Lowerer>(Result);
  }

private:
  ir::Module &Result;
};

} // namespace

llvm::Expected<ir::Module> parse(const Job &ToDo) {
  std::vector<std::string> Command = ToDo.Command;
  for (const tooling::ArgumentsAdjuster &Adjust :
       {tooling::getClangStripOutputAdjuster(), tooling::getClangStripDependencyFileAdjuster(),
        tooling::getClangSyntaxOnlyAdjuster()})
    Command = Adjust(Command, ToDo.File);
  Command.insert(Command.begin() + 1, {"-w", "-resource-dir=" CL_LINT_RESOURCE_DIR});
  const IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk(llvm::vfs::createPhysicalFileSystem());
  Disk->setCurrentWorkingDirectory(ToDo.Directory);
  const auto Files = llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), Disk);
  ir::Module Result;
  FirstError Errors;
  tooling::ToolInvocation Run(Command, std::make_unique<LowerAction>(Result), Files.get());
  Run.setDiagnosticConsumer(&Errors);
  if (!Run.run() || !Errors.Text.empty())
    return failure(Errors.Text);
  return Result;
}

} // namespace cllint::tool
