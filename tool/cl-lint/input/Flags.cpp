#include "input/Flags.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

namespace cllint::tool {
namespace {

using llvm::StringRef;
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

class Translator {
public:
  Translator(llvm::ArrayRef<const char *> Words, bool Msvc, StringRef Directory)
      : Words(Words), Msvc(Msvc), Directory(Directory) {}

  ParseFlags run() {
    if (Msvc)
      Result.Flags = {"-fms-extensions", "-fdelayed-template-parsing"};
    for (; !Words.empty(); Words = Words.drop_front())
      Msvc ? translateMsvc() : translateGnu();
    return std::move(Result);
  }

private:
  /// The value of an option, whether joined to it or in the next word.
  std::optional<StringRef> take(StringRef Option) {
    StringRef Word = Words.front();
    if (!(Msvc && Word.consume_front("/")) && !Word.consume_front("-"))
      return std::nullopt;
    if (!Word.consume_front(Option))
      return std::nullopt;
    if (!Word.empty() || Words.size() == 1)
      return Word;
    Words = Words.drop_front();
    return Words.front();
  }

  std::string slashed(StringRef Path) const {
    return Msvc ? path::convert_to_slash(Path, path::Style::windows) : Path.str();
  }

  /// Goes past the driver, which would pick up a precompiled header that lies beside this one.
  void forceInclude(StringRef Header) {
    llvm::append_range(Result.Flags, std::initializer_list<std::string>{
                                         "-Xclang", "-include", "-Xclang", slashed(Header)});
  }

  bool keep(StringRef Option, StringRef As, bool IsPath) {
    const std::optional<StringRef> Value = take(Option);
    if (Value && !Value->empty() && *Value != "-")
      Result.Flags.push_back(As.str() + (IsPath ? slashed(*Value) : Value->str()));
    return Value.has_value();
  }

  bool translateCommon() {
    return keep("I", "-I", true) || keep("D", "-D", false) || keep("U", "-U", false);
  }

  void translateGnu() {
    static constexpr StringRef Dialect[] = {
        "-fms-extensions", "-fdeclspec",    "-funsigned-char", "-fsigned-char",
        "-fshort-enums",   "-fshort-wchar", "-fblocks",        "-fgnu89-inline",
        "-pthread",        "-fchar8_t",     "-fno-char8_t",    "-fno-operator-names"};
    const StringRef Word = Words.front();
    if (translateCommon() || keep("isystem", "-isystem", true) || keep("iquote", "-iquote", true) ||
        keep("idirafter", "-idirafter", true) || keep("imacros", "-imacros", true))
      return;
    if (std::optional<StringRef> Compiled = take("include-pch")) {
      if ((Compiled->consume_back(".pch") || Compiled->consume_back(".gch")) &&
          llvm::none_of(Words, [&](StringRef Later) { return Later == *Compiled; }) &&
          llvm::sys::fs::exists(path::is_absolute(*Compiled) ? *Compiled
                                                             : Directory + "/" + *Compiled))
        forceInclude(*Compiled);
    } else if (const std::optional<StringRef> Header = take("include")) {
      forceInclude(*Header);
    } else if (const std::optional<StringRef> Standard =
                   Word.starts_with("--") ? take("-std=") : take("std=")) {
      Result.Standard = *Standard;
    } else if (const std::optional<StringRef> Language = take("x")) {
      if (*Language == "c" || *Language == "c++")
        Result.Language = *Language == "c" ? FileKind::C : FileKind::Cxx;
    } else if (llvm::is_contained(Dialect, Word)) {
      Result.Flags.push_back(Word.str());
    }
  }

  void translateMsvc() {
    const StringRef Word = Words.front();
    // An absolute path such as /Users/me/a.c is no option.
    if ((Word.starts_with("/") && kindOfFile(Word) != FileKind::Other &&
         llvm::sys::fs::exists(Word)) ||
        translateCommon() || keep("external:I", "-isystem", true) ||
        keep("imsvc", "-isystem", true))
      return;
    if (const std::optional<StringRef> Header = take("FI"))
      forceInclude(*Header);
    else if (const std::optional<StringRef> Standard = take("std:"))
      Result.Standard = *Standard == "c++latest" ? "c++23" : *Standard;
    else if (Word.drop_front() == "TP" || Word.drop_front() == "TC")
      Result.Language = Word.back() == 'P' ? FileKind::Cxx : FileKind::C;
  }

  llvm::ArrayRef<const char *> Words;
  const bool Msvc;
  const StringRef Directory;
  ParseFlags Result;
};

} // namespace

std::vector<std::string> splitCommand(StringRef Command) {
  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Saver(Arena);
  llvm::SmallVector<const char *, 64> Words;
  llvm::cl::TokenizeWindowsCommandLine(Command, Saver, Words);
  if (llvm::none_of(llvm::ArrayRef(Words).take_until(isFlag), isMsvc)) {
    Words.clear();
    llvm::cl::TokenizeGNUCommandLine(Command, Saver, Words);
  }
  return {Words.begin(), Words.end()};
}

std::vector<std::string> includePaths(llvm::ArrayRef<std::string> Words) {
  std::vector<std::string> Found;
  for (size_t At = 0; At < Words.size(); ++At)
    if (StringRef Rest = Words[At]; Rest.consume_front("-I") || Rest.consume_front("-iquote"))
      Found.push_back(Rest.empty() && At + 1 < Words.size() ? Words[++At] : Rest.str());
  return Found;
}

ParseFlags flagsForParsing(llvm::ArrayRef<std::string> Command, StringRef Directory) {
  const llvm::ArrayRef<std::string> Programs = Command.take_until(isFlag);
  const bool Msvc =
      llvm::any_of(Programs, isMsvc) || llvm::is_contained(Command, "--driver-mode=cl");
  llvm::SmallVector<const char *, 64> Words;
  for (const std::string &Word : Command.drop_front(!Command.empty()))
    Words.push_back(Word.c_str());
  llvm::BumpPtrAllocator Arena;
  llvm::cl::ExpansionContext Expander(Arena, Msvc ? llvm::cl::TokenizeWindowsCommandLine
                                                  : llvm::cl::TokenizeGNUCommandLine);
  // Without a response file that is gone, headers are still looked for in the tree.
  llvm::consumeError(Expander.setCurrentDir(Directory).expandResponseFiles(Words));
  llvm::erase_if(Words,
                 [](StringRef Word) { return Word == "-Xclang" || Word == "-Xpreprocessor"; });

  ParseFlags Result = Translator(Words, Msvc, Directory).run();
  const auto CompilesCxx = [](StringRef Word) {
    return kindOfFile(Word) == FileKind::Other && StringRef(programName(Word)).contains("++");
  };
  if (Result.Language == FileKind::Other && llvm::any_of(Programs, CompilesCxx))
    Result.Language = FileKind::Cxx;
  return Result;
}

} // namespace cllint::tool
