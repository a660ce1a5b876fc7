// Tells the C library's functions by where they are declared.
#include "frontend/matchers/Declarations.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cllint::frontend {
namespace {

namespace path = llvm::sys::path;

bool hasPlainFunctions(StringRef Header) {
  static const llvm::StringSet<> Names = {"assert.h",
                                          "ctype.h",
                                          "errno.h",
                                          "fcntl.h",
                                          "fenv.h",
                                          "inttypes.h",
                                          "libgen.h",
                                          "locale.h",
                                          "malloc.h",
                                          "math.h",
                                          "mm_malloc.h",
                                          "sched.h",
                                          "stdio.h",
                                          "stdlib.h",
                                          "string.h",
                                          "strings.h",
                                          "time.h",
                                          "unistd.h",
                                          "wchar.h",
                                          "wctype.h",
                                          "netinet/in.h",
                                          "sys/resource.h",
                                          "sys/stat.h",
                                          "sys/sysinfo.h",
                                          "sys/time.h",
                                          "sys/timeb.h",
                                          "sys/times.h",
                                          "sys/utsname.h",
                                          "bits/byteswap.h",
                                          "bits/cmathcalls.h",
                                          "bits/getopt_core.h",
                                          "bits/getopt_ext.h",
                                          "bits/mathcalls.h",
                                          "bits/sched.h",
                                          "bits/stdio.h",
                                          "bits/stdio2.h",
                                          "bits/string_fortified.h",
                                          "bits/time.h",
                                          "bits/uintn-identity.h",
                                          "bits/wctype-wchar.h"};
  return Names.contains(Header);
}

/// Any library may have a `time.h`. The C library's lies in a folder that also has its
/// `features.h` or `sys/cdefs.h`, or the compiler's `stdarg.h`.
bool isCHeader(StringRef File, FileManager &Files) {
  const StringRef Folder = path::parent_path(File);
  return llvm::any_of(std::array{Folder, path::parent_path(Folder)}, [&](StringRef Root) {
    const auto Has = [&](StringRef Name) {
      return Files.getOptionalFileRef((Root + "/" + Name).str()).has_value();
    };
    return hasPlainFunctions(File.substr(Root.size() + 1)) &&
           ((Has("features.h") && Has("stdio.h")) || Has("sys/cdefs.h") || Has("stdarg.h"));
  });
}

} // namespace

bool inCLibrary(const FunctionDecl &F) {
  if (llvm::any_of(F.parameters(),
                   [](const ParmVarDecl *P) { return P->getType()->isFunctionPointerType(); }))
    return false;
  if (F.getBuiltinID() || (F.hasAttr<ConstAttr>() && !F.hasBody() && F.isExternC()))
    return true;
  const Decl &First = *F.getFirstDecl();
  if (!inSystemHeader(First) || isa<CXXMethodDecl>(F))
    return false;
  const SourceManager &Sources = F.getASTContext().getSourceManager();
  const StringRef File = Sources.getFilename(Sources.getExpansionLoc(First.getLocation()));
  // The overloads that C++ adds.
  if (inStandardLibrary(F))
    return llvm::is_contained({"cmath", "cstdlib", "std_abs.h", "math.h", "stdlib.h"},
                              path::filename(File));
  return isCHeader(File, Sources.getFileManager());
}

} // namespace cllint::frontend
