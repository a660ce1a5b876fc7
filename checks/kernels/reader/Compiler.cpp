#include "kernels/reader/Compiler.h"

#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Tooling/Tooling.h"

using namespace clang;

namespace cllint::kernels {
namespace {

struct Recorder final : tooling::ToolAction {
  bool runInvocation(std::shared_ptr<CompilerInvocation> Given, FileManager *,
                     std::shared_ptr<PCHContainerOperations>, DiagnosticConsumer *) override {
    Settings = std::move(Given);
    return true;
  }

  std::shared_ptr<CompilerInvocation> Settings;
};

struct Runner final : tooling::FrontendActionFactory {
  std::unique_ptr<FrontendAction> create() override { return std::move(Action); }

  std::unique_ptr<FrontendAction> Action;
};

/// Reading a command line takes as long as parsing a small kernel, so each is read once.
const CompilerInvocation *settingsFor(const std::string &Version, FileManager &Files) {
  static thread_local std::map<std::string, Recorder> Known;
  const auto [Entry, IsNew] = Known.try_emplace(Version);
  if (IsNew) {
    IgnoringDiagConsumer Quiet;
    tooling::ToolInvocation Reader(
        {"clang", "-fsyntax-only", "-resource-dir", CL_LINT_RESOURCE_DIR, "--target=spir64",
         "-nostdlibinc", "-w", "-Wno-everything", "-ferror-limit=0", "-fno-spell-checking",
         "-fno-caret-diagnostics", "-D__OPENCL_VERSION__=200", Version, KernelSourceName.str()},
        &Entry->second, &Files, std::make_shared<PCHContainerOperations>());
    Reader.setDiagnosticConsumer(&Quiet);
    Reader.run();
  }
  return Entry->second.Settings.get();
}

} // namespace

void compileKernels(const Request &Given, llvm::vfs::FileSystem &Disk,
                    std::unique_ptr<FrontendAction> Action, DiagnosticConsumer &Log) {
  const auto Source = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  const auto Both = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(&Disk);
  Both->pushOverlay(Source);
  Source->addFile(KernelSourceName, 0, llvm::MemoryBuffer::getMemBuffer(Given.Source));
  const auto Files = llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), Both);

  // With no -cl-std option, a build is for 1.2; 2.0 takes nearly all that is written for it.
  std::string Version = Given.HasAllFlags ? "-cl-std=CL1.2" : "-cl-std=CL2.0";
  for (const std::string &Flag : Given.Flags)
    if (Flag.starts_with("-cl-std="))
      Version = Flag;
  const CompilerInvocation *Common = settingsFor(Version, *Files);
  if (!Common)
    return;
  auto Settings = std::make_shared<CompilerInvocation>(*Common);
  for (StringRef Flag : Given.Flags) {
    if (Flag.consume_front("-D"))
      Settings->getPreprocessorOpts().addMacroDef(Flag);
    else if (Flag.consume_front("-U"))
      Settings->getPreprocessorOpts().addMacroUndef(Flag);
    else if (Flag.consume_front("-I"))
      Settings->getHeaderSearchOpts().AddPath(Flag, clang::frontend::Angled, false, true);
  }
  Runner Compiler;
  Compiler.Action = std::move(Action);
  Compiler.runInvocation(std::move(Settings), Files.get(),
                         std::make_shared<PCHContainerOperations>(), &Log);
}

} // namespace cllint::kernels
