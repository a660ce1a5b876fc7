#include "launcher/Symbols.h"

#include <cxxabi.h>
#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <filesystem>
#include <memory>
#include <sstream>

namespace run::launcher {
namespace {

namespace fs = std::filesystem;

std::string orEmpty(const char *Text) { return Text ? Text : ""; }

/// Without its parameters.
std::string demangled(const char *Symbol) {
  const std::unique_ptr<char, decltype(&std::free)> Plain(
      Symbol && std::string_view(Symbol).starts_with("_Z")
          ? abi::__cxa_demangle(Symbol, nullptr, nullptr, nullptr)
          : nullptr,
      std::free);
  const std::string Name = orEmpty(Plain ? Plain.get() : Symbol);
  return Name.substr(0, Name.rfind('('));
}

Dwarf_Word numberOf(Dwarf_Die &Entry, unsigned Name) {
  Dwarf_Attribute Attribute;
  Dwarf_Word Value = 0;
  dwarf_formudata(dwarf_attr(&Entry, Name, &Attribute), &Value);
  return Value;
}

/// The functions around Address, outermost first. A lambda's lies within another's entry.
bool findFunctions(Dwarf_Die Parent, Dwarf_Addr Address, std::vector<Dwarf_Die> &Found) {
  Dwarf_Die Each;
  for (int End = dwarf_child(&Parent, &Each); End == 0; End = dwarf_siblingof(&Each, &Each)) {
    const int Tag = dwarf_tag(&Each);
    const bool IsAround = (Tag == DW_TAG_subprogram || Tag == DW_TAG_inlined_subroutine) &&
                          dwarf_haspc(&Each, Address) > 0;
    if (IsAround)
      Found.push_back(Each);
    if (findFunctions(Each, Address, Found) || IsAround)
      return true;
  }
  return false;
}

/// Next has the module and the address, and the symbol's name.
std::vector<Frame> readUnit(Dwarf_Die &Unit, Dwarf_Addr Address, Frame Next) {
  Dwarf_Attribute Attribute;
  const fs::path Folder = orEmpty(dwarf_formstring(dwarf_attr(&Unit, DW_AT_comp_dir, &Attribute)));
  const auto PathOf = [&](const char *File) {
    return File ? (Folder / File).lexically_normal().string() : "";
  };
  if (Dwarf_Line *Row = dwarf_getsrc_die(&Unit, Address)) {
    Next.File = PathOf(dwarf_linesrc(Row, nullptr, nullptr));
    dwarf_lineno(Row, &Next.Line);
    dwarf_linecol(Row, &Next.Column);
  }
  std::vector<Dwarf_Die> Functions;
  findFunctions(Unit, Address, Functions);
  Dwarf_Files *Files = nullptr;
  dwarf_getsrcfiles(&Unit, &Files, nullptr);
  std::vector<Frame> Frames;
  for (; !Functions.empty(); Functions.pop_back()) {
    Dwarf_Die &Function = Functions.back();
    Frames.push_back(Next);
    Frames.back().Function = dwarf_diename(&Function) ? dwarf_diename(&Function) : Next.Function;
    Next.File = PathOf(dwarf_filesrc(Files, numberOf(Function, DW_AT_call_file), nullptr, nullptr));
    Next.Line = numberOf(Function, DW_AT_call_line);
    Next.Column = numberOf(Function, DW_AT_call_column);
  }
  return Frames.empty() ? std::vector{Next} : Frames;
}

bool isSystems(const std::string &Path) {
  return Path.starts_with("/usr/lib") || Path.starts_with("/lib") ||
         Path.starts_with("/usr/include/");
}

} // namespace

bool Frame::isUsers() const {
  return !Module.empty() && !isSystems(Module) && !isSystems(File) &&
         fs::path(File).parent_path().filename() != "CL" &&
         File.find("/include/c++/") == std::string::npos &&
         !fs::path(Module).filename().string().starts_with("libOpenCL.");
}

std::string Frame::place() const {
  std::ostringstream Text;
  if (Line)
    Text << shownPath(File) << ':' << Line << ':' << std::max(Column, 1);
  else
    Text << shownPath(Module) << "+0x" << std::hex << Address;
  return Text.str();
}

std::string shownPath(const std::string &Path) {
  std::error_code Ignored;
  const fs::path Below = fs::path(Path).lexically_relative(fs::current_path(Ignored));
  return Below.empty() || *Below.begin() == ".." ? Path : Below.string();
}

Dwfl_Module *Symbols::open(const std::string &Path) {
  static const Dwfl_Callbacks Callbacks{dwfl_build_id_find_elf, dwfl_standard_find_debuginfo,
                                        dwfl_offline_section_address, nullptr};
  const auto [Entry, IsNew] = Modules.try_emplace(Path);
  if (std::error_code Ignored; IsNew && fs::is_regular_file(Path, Ignored)) {
    // With it, elfutils would ask a server for the program's debugging information.
    unsetenv("DEBUGINFOD_URLS");
    Dwfl *Session = dwfl_begin(&Callbacks);
    Entry->second = dwfl_report_elf(Session, Path.c_str(), Path.c_str(), -1, 0, true);
    dwfl_report_end(Session, nullptr, nullptr);
  }
  return Entry->second;
}

const std::vector<Frame> &Symbols::framesAt(const std::string &Module, uint64_t Address) {
  std::vector<Frame> &Frames = Known[{Module, Address}];
  if (!Frames.empty())
    return Frames;
  Dwfl_Module *Opened = open(Module);
  Frames = {
      {Module, Address, demangled(Opened ? dwfl_module_addrname(Opened, Address) : nullptr), ""}};
  // Clang writes no index from addresses to units, so each is asked.
  Dwarf_Addr Bias = 0;
  for (Dwarf_Die *Unit = dwfl_module_nextcu(Opened, nullptr, &Bias); Unit;
       Unit = dwfl_module_nextcu(Opened, Unit, &Bias))
    if (dwarf_haspc(Unit, Address - Bias) > 0)
      return Frames = readUnit(*Unit, Address - Bias, Frames.front());
  return Frames;
}

} // namespace run::launcher
