#include "input/Target.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/X86TargetParser.h"

namespace cllint::tool {

llvm::Triple Target::host() { return llvm::Triple(llvm::sys::getProcessTriple()); }

void Target::setTriple(llvm::StringRef Text) {
  if (const llvm::Triple Named(llvm::Triple::normalize(Text));
      Named.getArch() != llvm::Triple::UnknownArch)
    Machine = Named;
}

void Target::setNarrow(bool IsNarrow) {
  Machine = IsNarrow ? Machine.get32BitArchVariant() : Machine.get64BitArchVariant();
}

std::vector<std::string> Target::flags() const {
  std::vector<std::string> Flags;
  // Unlike the options themselves, their macros leave the tree as it is written.
  if (HasOpenMP)
    Flags.emplace_back("-D_OPENMP=201511");
  if (Optimizes)
    Flags.emplace_back("-D__OPTIMIZE__");
  // This machine's C library also has headers for its own processor with 32-bit pointers.
  if (Machine.isArch32Bit())
    Flags.insert(Flags.end(), {"-Xclang", "-triple", "-Xclang",
                               host().isX86() ? "x86_64-linux-gnux32" : "aarch64-linux-gnu_ilp32"});
  if (!Machine.isX86() || !host().isX86())
    return Flags;
  if (Processor == "native" ||
      llvm::X86::parseArchX86(Processor, /*Only64Bit=*/true) != llvm::X86::CK_None)
    Flags.push_back("-march=" + Processor);
  llvm::append_range(Flags, Features);
  return Flags;
}

Macros Target::macros() const {
  const llvm::StringRef System = Machine.isWindowsMSVCEnvironment() ? "-D_MSC_VER"
                                 : Machine.isOSWindows()            ? "-D_WIN32"
                                 : Machine.isOSDarwin()             ? "-D__APPLE__"
                                 : Machine.isAndroid()              ? "-D__ANDROID__"
                                                                    : "";
  const llvm::StringRef Chip = Machine.getArch() == host().getArch()       ? ""
                               : Machine.isAArch64()                       ? "-D__aarch64__"
                               : Machine.isARM() || Machine.isThumb()      ? "-D__arm__"
                               : Machine.getArch() == llvm::Triple::x86    ? "-D__i386__"
                               : Machine.getArch() == llvm::Triple::x86_64 ? "-D__x86_64__"
                                                                           : "";
  Macros Found = changed(System.empty() ? Macros() : macroGroup(System),
                         Chip.empty() ? Macros() : macroGroup(Chip));
  if (Machine.isArch32Bit() && Found.contains("_WIN64"))
    Found["_WIN64"] = Found["WIN64"] = std::nullopt;
  return Found;
}

} // namespace cllint::tool
