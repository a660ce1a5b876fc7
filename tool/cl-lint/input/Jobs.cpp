#include "input/Jobs.h"

#include "common/Paths.h"
#include "input/CompilerFlags.h"
#include "clang/Basic/LangStandard.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

namespace cllint::tool {
namespace {

using llvm::StringRef;

bool hasWord(StringRef Macro, std::initializer_list<StringRef> Words) {
  return llvm::any_of(llvm::split(Macro, '_'),
                      [&](StringRef Part) { return llvm::is_contained(Words, Part); });
}

/// False for macros that belong to the compiler, the platform or the OpenCL headers, and for those
/// that switch something off.
bool isProjectSwitch(StringRef Macro) {
  return !Macro.starts_with("_") && !Macro.starts_with("CL_") && !Macro.starts_with("cl_") &&
         !hasWord(Macro.upper(),
                  {"NO", "NOT", "DISABLE", "DISABLED", "WITHOUT", "VERSION", "WIN32", "WIN64",
                   "WINDOWS", "APPLE", "MAC", "MACOSX", "ANDROID", "NDEBUG"});
}

bool namesOpenCL(StringRef Macro) {
  const std::string Upper = Macro.upper();
  return (StringRef(Upper).contains("OPENCL") || hasWord(Upper, {"OCL", "CL"})) &&
         !hasWord(Upper, {"DEBUG", "PROFILE", "PROFILING", "TRACE"});
}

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

} // namespace

JobPlanner::JobPlanner(const Project &P, const Options &Given) : P(P), Given(Given) {
  std::set<std::string> Guards;
  for (const SourceFile &File : P.Files) {
    if (File.Is == SourceFile::Context)
      continue;
    for (const Scan::Call &Each : File.Text.Calls)
      for (const std::string &Macro : Each.Guards)
        if (isProjectSwitch(Macro) && namesOpenCL(Macro))
          Guards.insert("-D" + Macro);
    if (File.Text.CatchesBindingErrors)
      Guards.insert({"-DCL_HPP_ENABLE_EXCEPTIONS", "-D__CL_ENABLE_EXCEPTIONS"});
  }
  ProjectGuards.assign(Guards.begin(), Guards.end());
}

/// Besides the project's guards, whatever hides every call of the file.
std::vector<std::string> JobPlanner::guardsOf(const SourceFile &File) const {
  std::vector<std::string> Guards = ProjectGuards;
  if (File.Text.Calls.empty())
    return Guards;
  for (const std::string &Macro : File.Text.Calls.front().Guards)
    if (isProjectSwitch(Macro) && llvm::all_of(File.Text.Calls, [&](const Scan::Call &Each) {
          return llvm::is_contained(Each.Guards, Macro);
        }))
      Guards.push_back("-D" + Macro);
  return Guards;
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

Job JobPlanner::plan(size_t Index) const {
  const SourceFile &File = P.Files[Index];
  if (Given.CompilerFlags) {
    Job Asked{File.Path, currentFolder(), *Given.CompilerFlags};
    Asked.Guards = guardsOf(File);
    Asked.ExtraArgs = P.Settings.of(File.Path).ExtraArgs;
    if (File.Kind == FileKind::Header && !Given.setsLanguage())
      Asked.Flags.push_back(language(Index) == FileKind::C ? "-xc" : "-xc++");
    if (!Given.setsLanguage())
      llvm::append_range(Asked.Flags, dialectFlags(File.Path));
    return Asked;
  }

  const Database::Entry *Entry = P.Commands.find(File.Path);
  ParseFlags Built = Entry ? flagsForParsing(Entry->Command, Entry->Directory) : ParseFlags();
  Job Planned{File.Path, Entry ? Entry->Directory : currentFolder(), std::move(Built.Flags),
              !Entry};
  Planned.ExtraArgs = P.Settings.of(File.Path).ExtraArgs;
  (Entry ? Planned.Guards : Planned.Flags) = guardsOf(File);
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
