#include "input/CompilerFlags.h"

#include "input/Target.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

#if LLVM_VERSION_MAJOR > 19
#include "clang/Options/Options.h"
namespace driver = clang;
#else
#include "clang/Driver/Options.h"
namespace driver = clang::driver;
#endif

namespace cllint::tool {
namespace {

using llvm::StringRef;
using enum driver::options::ID;
namespace path = llvm::sys::path;

std::string programName(StringRef Word) {
  const std::string Name = path::filename(Word.trim('"'), path::Style::windows).lower();
  StringRef Stem = Name;
  Stem.consume_back(".exe");
  return Stem.str();
}

bool isMsvc(StringRef Word) {
  const std::string Name = programName(Word);
  return Name == "cl" || Name == "icl" || Name == "icx-cl" ||
         StringRef(Name).starts_with("clang-cl");
}

/// The compiler and its launchers come before the first flag.
bool isFlag(StringRef Word) { return Word.starts_with("-") || Word.starts_with("@"); }

/// Resolves each spelling of an option, such as `/FI` or `--include-directory=`, to its one name.
/// An option that Clang lacks becomes an unknown one.
llvm::opt::InputArgList readOptions(llvm::ArrayRef<const char *> Words, bool Msvc) {
  unsigned MissingAt = 0, Missing = 0;
  return driver::getDriverOptTable().ParseArgs(
      Words, MissingAt, Missing,
      llvm::opt::Visibility(Msvc ? driver::options::CLOption : driver::options::ClangOption));
}

class Translator {
public:
  Translator(llvm::ArrayRef<const char *> Words, bool Msvc, StringRef Directory, Target For)
      : Options(readOptions(Words, Msvc)), Msvc(Msvc), Directory(Directory), For(std::move(For)) {}

  ParseFlags run() {
    if (Msvc)
      Result.Flags = {"-fms-extensions", "-fdelayed-template-parsing"};
    for (const llvm::opt::Arg *Each : Options)
      translate(Each->getOption(), Each->getNumValues() ? Each->getValue() : "");
    const std::vector<std::string> Implied = For.flags();
    Result.Flags.insert(Result.Flags.begin(), Implied.begin(), Implied.end());
    Result.Platform = For.macros();
    return std::move(Result);
  }

private:
  static std::string slashed(StringRef Path) {
    return path::convert_to_slash(Path, path::Style::windows);
  }

  void keep(StringRef Option, const std::string &Value) {
    if (!Value.empty())
      Result.Flags.push_back(Option.str() + Value);
  }

  /// Goes past the driver, which would pick up a precompiled header that lies beside this one.
  void forceInclude(StringRef Header) {
    llvm::append_range(Result.Flags, std::initializer_list<std::string>{
                                         "-Xclang", "-include", "-Xclang", slashed(Header)});
  }

  void includeSourceOf(StringRef Compiled) {
    if ((Compiled.consume_back(".pch") || Compiled.consume_back(".gch")) &&
        !llvm::is_contained(Options.getAllArgValues(OPT_include), Compiled) &&
        llvm::sys::fs::exists(path::is_absolute(Compiled) ? Compiled : Directory + "/" + Compiled))
      forceInclude(Compiled);
  }

  void translate(const llvm::opt::Option &Option, StringRef Value) {
    switch (Option.getID()) {
    case OPT_D:
    case OPT_U:
      return keep(Option.getPrefixedName(), Value.str());
    case OPT_I:
    case OPT_isystem:
    case OPT_iquote:
    case OPT_idirafter:
    case OPT_imacros:
      return keep(Option.getPrefixedName(), slashed(Value));
    case OPT__SLASH_imsvc:
      return keep("-isystem", slashed(Value));
    case OPT_include:
      return forceInclude(Value);
    case OPT_include_pch:
      return includeSourceOf(Value);
    case OPT_std_EQ:
    case OPT__SLASH_std:
      Result.Standard = Value == "c++latest" ? "c++23" : Value;
      return;
    case OPT_x:
      if (Value == "c" || Value == "c++")
        Result.Language = Value == "c" ? FileKind::C : FileKind::Cxx;
      return;
    case OPT__SLASH_TC:
    case OPT__SLASH_TP:
      Result.Language = Option.matches(OPT__SLASH_TC) ? FileKind::C : FileKind::Cxx;
      return;
    case OPT_fblocks:
    case OPT_fchar8__t:
    case OPT_fno_char8__t:
    case OPT_fdeclspec:
    case OPT_fgnu89_inline:
    case OPT_fms_extensions:
    case OPT_fno_operator_names:
    case OPT_fshort_enums:
    case OPT_fshort_wchar:
    case OPT_fsigned_char:
    case OPT_funsigned_char:
    case OPT_pthread:
      return Result.Flags.push_back(Option.getPrefixedName().str());
    default:
      return describeTarget(Option, Value);
    }
  }

  void describeTarget(const llvm::opt::Option &Option, StringRef Value) {
    if (Option.matches(OPT_target))
      For.setTriple(Value);
    else if (Option.matches(OPT_m32) || Option.matches(OPT_m64))
      For.setNarrow(Option.matches(OPT_m32));
    else if (Option.matches(OPT_march_EQ))
      For.Processor = Value;
    else if (Option.matches(OPT_m_x86_Features_Group))
      For.Features.push_back(Option.getPrefixedName().str());
    else if (Option.matches(OPT__SLASH_arch) && Value.starts_with("AVX"))
      For.Features.push_back("-m" + Value.lower() + (Value == "AVX512" ? "f" : ""));
    else if (Option.matches(OPT_O_Group))
      For.Optimizes = !Option.matches(OPT_O0) && Value != "0";
    else if (Option.matches(OPT_fopenmp) || Option.matches(OPT_fopenmp_EQ) ||
             Option.matches(OPT_fno_openmp))
      For.HasOpenMP = !Option.matches(OPT_fno_openmp);
  }

  const llvm::opt::InputArgList Options;
  const bool Msvc;
  const StringRef Directory;
  Target For;
  ParseFlags Result;
};

llvm::SmallVector<const char *, 64> asWords(llvm::ArrayRef<std::string> Strings) {
  llvm::SmallVector<const char *, 64> Words;
  for (const std::string &Each : Strings)
    Words.push_back(Each.c_str());
  return Words;
}

} // namespace

std::vector<std::string> splitCommand(StringRef Command, bool OnWindows) {
  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Saver(Arena);
  llvm::SmallVector<const char *, 64> Words;
  llvm::cl::TokenizeWindowsCommandLine(Command, Saver, Words);
  if (!OnWindows && llvm::none_of(llvm::ArrayRef(Words).take_until(isFlag), isMsvc)) {
    Words.clear();
    llvm::cl::TokenizeGNUCommandLine(Command, Saver, Words);
  }
  return {Words.begin(), Words.end()};
}

std::vector<std::string> includePaths(llvm::ArrayRef<std::string> Words, bool OfSystem) {
  const llvm::opt::InputArgList Options = readOptions(asWords(Words), /*Msvc=*/false);
  std::vector<std::string> Found;
  for (const llvm::opt::Arg *Each : Options.filtered(OPT_I, OPT_iquote, OPT_isystem))
    if (Each->getOption().matches(OPT_isystem) == OfSystem)
      Found.emplace_back(Each->getValue());
  return Found;
}

ParseFlags flagsForParsing(llvm::ArrayRef<std::string> Command, StringRef Directory) {
  const llvm::ArrayRef<std::string> Programs = Command.take_until(isFlag);
  const bool Msvc =
      llvm::any_of(Programs, isMsvc) || llvm::is_contained(Command, "--driver-mode=cl");
  auto Words = asWords(Command.drop_front(!Command.empty()));
  llvm::BumpPtrAllocator Arena;
  llvm::cl::ExpansionContext Expander(Arena, Msvc ? llvm::cl::TokenizeWindowsCommandLine
                                                  : llvm::cl::TokenizeGNUCommandLine);
  // Without a response file that is gone, headers are still looked for in the tree.
  llvm::consumeError(Expander.setCurrentDir(Directory).expandResponseFiles(Words));
  llvm::StringSaver Saver(Arena);
  for (const char *Word : std::exchange(Words, {}))
    if (StringRef Parts = Word; Parts.consume_front("-Wp,"))
      for (const StringRef Part : llvm::split(Parts, ','))
        Words.push_back(Saver.save(Part).begin());
    else
      Words.push_back(Word);
  // To MSVC's syntax, an absolute path such as /Users/me/a.c looks like an option.
  llvm::erase_if(Words, [&](StringRef Word) {
    return Word == "-Xclang" || Word == "-Xpreprocessor" ||
           (Msvc && Word.starts_with("/") &&
            llvm::is_contained({FileKind::C, FileKind::Cxx}, kindOfFile(Word)) &&
            llvm::sys::fs::exists(Word));
  });

  Target For;
  for (const std::string &Each : Programs)
    if (isMsvc(Each))
      For.setTriple(StringRef(Each).contains_insensitive("x86\\cl") ||
                            StringRef(Each).contains_insensitive("x86/cl")
                        ? "i686-pc-windows-msvc"
                        : "x86_64-pc-windows-msvc");
    else if (kindOfFile(Each) == FileKind::Other)
      For.setTriple(StringRef(programName(Each)).rsplit('-').first);
  ParseFlags Result = Translator(Words, Msvc, Directory, std::move(For)).run();
  const auto CompilesCxx = [](StringRef Word) {
    return kindOfFile(Word) == FileKind::Other && StringRef(programName(Word)).contains("++");
  };
  if (Result.Language == FileKind::Other && llvm::any_of(Programs, CompilesCxx))
    Result.Language = FileKind::Cxx;
  return Result;
}

} // namespace cllint::tool
