#include "system/Templates.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace cllint::tool {
namespace {

using llvm::StringRef;

constexpr StringRef TemplateSuffixes[] = {".in", ".cmake.in", ".cmake", ".cmakein", ".meson"};

std::string fillLine(StringRef Line) {
  static const llvm::Regex Option("^[ \t]*#[ \t]*(cmakedefine(01)?|mesondefine|undef)[ \t]"),
      Place(R"(@([A-Za-z0-9_]+)@|\$\{([A-Za-z0-9_]+)\})"),
      OnlyPlace(R"(^[ \t]*(#[ \t]*define[ \t]+[A-Za-z0-9_]+[ \t]+)?[@$][{A-Za-z0-9_]+[@}][ \t]*$)");
  // A comment that starts on the line has to stay.
  if (Option.match(Line))
    return Line.substr(Line.find("/*")).str();
  if (OnlyPlace.match(Line))
    return "";
  llvm::SmallVector<StringRef, 3> Parts;
  std::string Filled;
  for (; Place.match(Line, &Parts); Line = Line.substr(Parts[0].end() - Line.begin()))
    Filled += (Line.take_front(Parts[0].begin() - Line.begin()) + Parts[1] + Parts[2]).str();
  return Filled + Line.str();
}

} // namespace

std::vector<std::string> templateNames(StringRef Header) {
  std::vector<std::string> Names;
  for (const StringRef Suffix : TemplateSuffixes)
    Names.push_back((Header + Suffix).str());
  const StringRef Extension = llvm::sys::path::extension(Header);
  Names.push_back((Header.drop_back(Extension.size()) + ".in" + Extension).str());
  return Names;
}

bool isHeaderTemplate(StringRef Path) {
  return llvm::any_of(std::array<StringRef, 3>{".h", ".hpp", ".hh"}, [&](StringRef Extension) {
    const auto EndsIn = [&](StringRef Last, StringRef Before) {
      return Path.ends_with(Last) && Path.drop_back(Last.size()).ends_with(Before);
    };
    return EndsIn(Extension, ".in") || llvm::any_of(TemplateSuffixes, [&](StringRef Suffix) {
             return EndsIn(Suffix, Extension);
           });
  });
}

std::string fillTemplate(StringRef Text) {
  std::string Filled;
  for (const StringRef Line : llvm::split(Text, '\n'))
    Filled += fillLine(Line.rtrim('\r')) + "\n";
  return Filled;
}

} // namespace cllint::tool
