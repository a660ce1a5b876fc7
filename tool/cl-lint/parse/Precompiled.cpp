#include "parse/Precompiled.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTWriter.h"

using namespace clang;

namespace cllint::tool {
namespace {

constexpr StringRef TreeFile = "/.cl-lint-headers.pch";

} // namespace

IntrusiveRefCntPtr<llvm::vfs::FileSystem>
Precompiled::over(IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk) const {
  const auto Memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  const auto Both = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(std::move(Disk));
  Memory->addFile(TreeFile, 0, llvm::MemoryBuffer::getMemBuffer(Tree.Bytes));
  Both->pushOverlay(Memory);
  return Both;
}

bool canWriteTree(CompilerInstance &Compiler) {
  const SourceManager &Sources = Compiler.getSourceManager();
  return std::all_of(Sources.fileinfo_begin(), Sources.fileinfo_end(), [&](const auto &Each) {
    const auto OnDisk = Compiler.getVirtualFileSystem().status(Each.first.getName());
    return OnDisk && std::cmp_equal(OnDisk->getSize(), Each.first.getSize());
  });
}

Blob writeTree(CompilerInstance &Compiler) {
  const auto Written = std::make_shared<PCHBuffer>();
  PCHGenerator Writer(Compiler.getPreprocessor(), Compiler.getModuleCache(), TreeFile, "", Written,
#if LLVM_VERSION_MAJOR > 19
                      Compiler.getCodeGenOpts(),
#endif
                      {}, /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false);
  Writer.InitializeSema(Compiler.getSema());
  Writer.HandleTranslationUnit(Compiler.getASTContext());
  return {{Written->Data.begin(), Written->Data.end()}};
}

void startFromTree(CompilerInstance &Compiler) {
  PreprocessorOptions &Options = Compiler.getPreprocessorOpts();
  Options.ImplicitPCHInclude = TreeFile;
  // The tree holds what the flags include, and the cache has compared each file by its contents.
  Options.Includes.clear();
  Options.MacroIncludes.clear();
  Options.Macros.clear();
  Options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
}

} // namespace cllint::tool
