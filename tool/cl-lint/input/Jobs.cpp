#include "input/Jobs.h"

#include "common/Paths.h"
#include "input/CompilerFlags.h"
#include "clang/Basic/LangStandard.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::tool {
namespace {

using llvm::StringRef;

std::string standardFor(StringRef Asked, FileKind Language, bool Newer) {
  const clang::LangStandard *Known = clang::LangStandard::getLangStandardForName(Asked);
  if (Known &&
      Known->getLanguage() == (Language == FileKind::C ? clang::Language::C : clang::Language::CXX))
    return Asked.str();
  return Language == FileKind::C ? "gnu17" : Newer ? "gnu++20" : "gnu++17";
}

/// Clang would want the vendor's toolkit for CUDA and HIP, whose host code is C++ but for launches.
std::vector<std::string> dialectFlags(StringRef File) {
  switch (dialectOfFile(File)) {
  case Dialect::Cuda:
    return {"-xc++",         "-D__global__=",   "-D__device__=",           "-D__host__=",
            "-D__shared__=", "-D__constant__=", "-D__forceinline__=inline"};
  case Dialect::ObjectiveC:
    return File.ends_with(".m")
               ? std::vector<std::string>{"-xobjective-c", "-std=gnu17", "-fblocks"}
               : std::vector<std::string>{"-xobjective-c++", "-fblocks"};
  case Dialect::Module:
    return {"-xc++", "-std=gnu++20"};
  case Dialect::None:
    break;
  }
  return {};
}

void applyMacros(const Macros &Some, Job &To) {
  for (const auto &[Name, Value] : Some)
    if (isPlatformMacro(Name))
      To.Switched[Name] = Value;
    else
      To.Flags.push_back(Value ? "-D" + Name + "=" + *Value : "-U" + Name);
}

} // namespace

JobPlanner::JobPlanner(const Project &P, const Options &Given)
    : P(P), Given(Given), CatchesBindingErrors(llvm::any_of(P.Files, [](const SourceFile &Each) {
        return Each.Is != SourceFile::Context && Each.Text.CatchesBindingErrors;
      })) {}

bool JobPlanner::isInferred(size_t File) const { return !Given.CompilerFlags && !entries(File); }

size_t JobPlanner::entries(size_t File) const { return P.Commands.find(P.Files[File].Path).size(); }

Macros JobPlanner::usersMacros(size_t File) const {
  return changed(Given.CompilerFlags ? macrosIn(*Given.CompilerFlags) : Macros(),
                 macrosIn(P.Settings.of(P.Files[File].Path).ExtraArgs));
}

/// Many a .c file is only ever compiled as C++.
FileKind JobPlanner::language(size_t Index) const {
  const SourceFile &File = P.Files[Index];
  if (File.Kind == FileKind::Cxx || File.Text.IsCxx)
    return FileKind::Cxx;
  const bool Includes = llvm::any_of(File.Text.Includes, [&](const Scan::Include &Each) {
    return Each.File && P.Files[*Each.File].Text.IsCxx;
  });
  return Includes || (File.Kind == FileKind::Header && !StringRef(File.Path).ends_with(".h"))
             ? FileKind::Cxx
             : FileKind::C;
}

Job JobPlanner::plan(size_t File, const Configuration &Under) const {
  Job Planned = Given.CompilerFlags ? askedJob(File) : builtJob(File, Under);
  applyMacros(Under.Varied, Planned);
  for (const std::string &Folder : P.PackageFolders)
    Planned.Flags.push_back("-idirafter" + Folder);
  Planned.ExtraArgs = P.Settings.of(Planned.File).ExtraArgs;
  return Planned;
}

Job JobPlanner::askedJob(size_t Index) const {
  const SourceFile &File = P.Files[Index];
  Job Asked{File.Path, currentFolder(), *Given.CompilerFlags};
  if (File.Kind == FileKind::Header && !Given.setsLanguage())
    Asked.Flags.push_back(language(Index) == FileKind::C ? "-xc" : "-xc++");
  if (!Given.setsLanguage())
    llvm::append_range(Asked.Flags, dialectFlags(File.Path));
  return Asked;
}

Job JobPlanner::builtJob(size_t Index, const Configuration &Under) const {
  const SourceFile &File = P.Files[Index];
  const llvm::ArrayRef<Database::Entry> Entries = P.Commands.find(File.Path);
  const Database::Entry *Entry = Entries.empty() ? nullptr : &Entries[Under.Entry];
  ParseFlags Built = Entry ? flagsForParsing(Entry->Command, Entry->Directory) : ParseFlags();
  Job Planned{File.Path, Entry ? Entry->Directory : currentFolder(), std::move(Built.Flags),
              !Entry};
  applyMacros(Entry ? Built.Platform : Under.Set, Planned);
  if (!Entry && CatchesBindingErrors)
    Planned.Flags.insert(Planned.Flags.end(),
                         {"-DCL_HPP_ENABLE_EXCEPTIONS", "-D__CL_ENABLE_EXCEPTIONS"});
  const FileKind Language = Built.Language != FileKind::Other   ? Built.Language
                            : Entry && File.Kind == FileKind::C ? FileKind::C
                                                                : language(Index);
  const bool Newer =
      llvm::any_of(P.closure(Index), [&](size_t Each) { return P.Files[Each].Text.IsCxx20; });
  llvm::append_range(Planned.Flags,
                     std::initializer_list<std::string>{
                         Language == FileKind::C ? "-xc" : "-xc++",
                         "-std=" + standardFor(Built.Standard, Language, Newer), "-fdeclspec"});
  // Old copies of cl.hpp include this inside their namespace, and count on having had it before.
  if (Language == FileKind::Cxx &&
      llvm::any_of(P.closure(Index), [&](size_t Each) { return P.Files[Each].Text.IsBindings; }))
    Planned.Flags.push_back("-includeexception");
  llvm::append_range(Planned.Flags, dialectFlags(File.Path));
  return Planned;
}

} // namespace cllint::tool
