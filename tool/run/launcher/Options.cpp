#include "launcher/Options.h"

#include <cstring>
#include <fnmatch.h>
#include <getopt.h>
#include <iostream>
#include <sstream>

namespace run::launcher {
namespace {

constexpr char Help[] = R"(Usage: cl-lint-run [OPTION...] PROGRAM [ARGUMENT...]

Runs an OpenCL program, and reports its misuse of the host API as it happens.
Build the program with -g to get files and lines.

  --checks=GLOBS    Turn checks on, or with '-' off: '-*,opencl-leak'
  --confirm=FILE    Say which findings of 'cl-lint --format=json' the run confirms
  --strict          Also show what correct programs do, such as objects alive at exit
  --format=FORMAT   Write a report when the program has ended: text, json or sarif
  --output=FILE     Write that report to FILE, and not to standard output
  --list-checks     Print the name and the category of each check
  --version, --help

Exit status: the program's if it fails; else 1 on findings, 2 if nothing was checked, or 0.
)";

void choose(CheckSet &Enabled, const std::string &Globs) {
  std::istringstream All(Globs);
  for (std::string Each; std::getline(All >> std::ws, Each, ',');) {
    const bool Removes = Each.starts_with('-');
    CheckSet Matched;
    for (size_t Index = 0; Index < CheckNames.size(); ++Index)
      Matched[Index] =
          fnmatch(Each.c_str() + Removes, std::string(CheckNames[Index].Name).c_str(), 0) == 0;
    if (Matched.none())
      throw Error("--checks: '" + Each + "' matches no check; see --list-checks");
    Enabled = Removes ? Enabled & ~Matched : Enabled | Matched;
  }
}

Options::Format formatNamed(const std::string &Name) {
  if (Name != "text" && Name != "json" && Name != "sarif")
    throw Error("--format is '" + Name + "', but must be text, json or sarif");
  return Name == "text" ? Options::Text : Name == "json" ? Options::Json : Options::Sarif;
}

[[noreturn]] void finishWith(const std::string &Text) {
  std::cout << Text << std::flush;
  std::exit(std::cout ? 0 : 2);
}

std::string listOfChecks() {
  std::string List;
  for (const auto &[Name, Category] : CheckNames)
    List.append(Name).append(34 - Name.size(), ' ').append(Category).append("\n");
  return List;
}

} // namespace

Error systemError(const std::string &What) { return Error(What + ": " + std::strerror(errno)); }

Options parseOptions(int Count, char **Words) {
  static constexpr option Known[] = {{"checks", required_argument, nullptr, 'c'},
                                     {"confirm", required_argument, nullptr, 'C'},
                                     {"format", required_argument, nullptr, 'f'},
                                     {"output", required_argument, nullptr, 'o'},
                                     {"strict", no_argument, nullptr, 's'},
                                     {"list-checks", no_argument, nullptr, 'l'},
                                     {"version", no_argument, nullptr, 'v'},
                                     {"help", no_argument, nullptr, 'h'},
                                     {}};
  Options Given;
  for (int Index = 0;;) {
    const int At = optind, Letter = getopt_long(Count, Words, "+:h", Known, &Index);
    if (Letter == -1)
      break;
    if (Letter == ':' || (optarg && !*optarg))
      throw Error(std::string("'") + Words[At] + "' needs a value");
    switch (Letter) {
    case 'c':
      choose(Given.Enabled, optarg);
      break;
    case 'C':
      Given.Confirm = optarg;
      break;
    case 'f':
      Given.As = formatNamed(optarg);
      break;
    case 'o':
      Given.Output = optarg;
      break;
    case 's':
      Given.IsStrict = true;
      break;
    case 'l':
      finishWith(listOfChecks());
    case 'v':
      finishWith("cl-lint-run " CL_LINT_VERSION "\n");
    case 'h':
      finishWith(Help);
    default:
      throw Error(std::string("unknown option '") + Words[At] + "'; see --help");
    }
  }
  if (optind == Count)
    throw Error("no program is given; see --help");
  if (Given.Enabled.none())
    throw Error("--checks leaves no check on");
  Given.Command = Words + optind;
  return Given;
}

} // namespace run::launcher
