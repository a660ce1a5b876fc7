#include "options/Options.h"

#include "system/Writing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/WithColor.h"
#include <unistd.h>

namespace cllint::tool {
namespace {

namespace cl = llvm::cl;

constexpr const char *Overview = R"(finds misuse of the OpenCL host API in C and C++

Each PATH is a file or a folder, and is "." if none is given. Compiler flags go after "--".
Exit status: 0 clean; 1 findings; 2 bad usage, or code that could not be analysed.
)";

/// LLVM's parser may say several lines, each after the program's name.
std::string oneLine(llvm::StringRef Complaints) {
  const auto [First, Rest] = Complaints.split('\n');
  std::string Line = First.split(": ").second.split("  Try:").first.str();
  if (const llvm::StringRef Hint = Rest.split('\n').first.split(": ").second;
      Hint.starts_with("Did you"))
    Line += " " + Hint.str();
  return Line;
}

llvm::Expected<std::vector<Category>> categories(llvm::StringRef List) {
  constexpr Category All[] = {Category::Correctness, Category::Resource,    Category::Portability,
                              Category::Performance, Category::Suppression, Category::Coverage};
  std::vector<Category> Chosen;
  for (const llvm::StringRef Name : llvm::split(List, ',')) {
    const size_t Before = Chosen.size();
    llvm::copy_if(All, std::back_inserter(Chosen),
                  [&](Category Each) { return Name.trim() == nameOf(Each) || Name == "all"; });
    if (Chosen.size() == Before && Name != "none")
      return failure("unknown category '" + Name + "' in --fail-on; it takes " +
                     llvm::join(llvm::map_range(All, nameOf), ", ") + ", all or none");
  }
  return Chosen;
}

} // namespace

bool Options::setsLanguage() const {
  return CompilerFlags &&
         llvm::any_of(*CompilerFlags, [](llvm::StringRef Flag) { return Flag.starts_with("-x"); });
}

llvm::Expected<Options> parseOptions(llvm::ArrayRef<const char *> Words) {
  Options Parsed;
  const auto *Dashes = llvm::find(Words, llvm::StringRef("--"));
  if (Dashes != Words.end())
    Parsed.CompilerFlags.emplace(Dashes + 1, Words.end());

  // The LLVM libraries register hundreds of options of their own.
  cl::ResetCommandLineParser();
  static cl::OptionCategory Ours("cl-lint options");
  const cl::cat In(Ours);
  static cl::list<std::string> Paths(cl::Positional, cl::desc("[PATH...] [-- compiler flags]"), In);
  static cl::opt<std::string> BuildPath(
      "p", cl::desc("The folder that holds compile_commands.json"), cl::value_desc("folder"), In);
  static cl::opt<std::string> Checks(
      "checks",
      cl::desc("Globs that add to the default checks, or with '-' take from them,\n"
               "as in '-*,opencl-leak'"),
      cl::value_desc("globs"), In);
  static cl::list<std::string> CheckOptions(
      "option", cl::desc("Sets an option of a check, as in opencl-leak.Strict=true"),
      cl::value_desc("name=value"), In);
  static cl::opt<Format> As(
      "format", cl::desc("The form of the findings (default: text)"),
      cl::values(clEnumValN(Format::Text, "text", "As a compiler prints them"),
                 clEnumValN(Format::Json, "json", "cl-lint's own JSON"),
                 clEnumValN(Format::Sarif, "sarif", "SARIF 2.1.0"),
                 clEnumValN(Format::GitHub, "github", "Annotations for GitHub Actions"),
                 clEnumValN(Format::GitLab, "gitlab", "A GitLab Code Quality report"),
                 clEnumValN(Format::Html, "html", "One page for people to read")),
      In);
  static cl::opt<std::string> Output("output", cl::desc("Writes the findings to a file"),
                                     cl::value_desc("file"), In);
  static cl::opt<std::string> Baseline("baseline",
                                       cl::desc("Leaves out the findings that a baseline has"),
                                       cl::value_desc("file"), In);
  static cl::opt<std::string> WriteBaseline("write-baseline",
                                            cl::desc("Accepts today's findings into a baseline"),
                                            cl::value_desc("file"), In);
  static cl::opt<std::string> PruneBaseline(
      "prune-baseline", cl::desc("As --baseline, and drops its entries that are no longer found"),
      cl::value_desc("file"), In);
  static cl::opt<std::string> Diff("diff",
                                   cl::desc("Leaves out the findings that a git revision has"),
                                   cl::value_desc("revision"), In);
  static cl::opt<std::string> FailOn(
      "fail-on", cl::init("all"),
      cl::desc("The categories that give exit status 1, or none (default: all)"),
      cl::value_desc("categories"), In);
  static cl::opt<bool> ReportUnusedNolint(
      "report-unused-nolint", cl::desc("Reports each NOLINT(opencl-...) that suppresses nothing"),
      In);
  static cl::opt<bool> Fix("fix", cl::desc("Applies the fixes, and reports what is left"), In);
  static cl::opt<std::string> ExportFixes("export-fixes",
                                          cl::desc("Writes the fixes for clang-apply-replacements"),
                                          cl::value_desc("file"), In);
  static cl::opt<bool> ListChecks("list-checks",
                                  cl::desc("Lists the checks, or those that --checks enables"), In);
  static cl::opt<std::string> Explain("explain", cl::desc("Prints the page of a check"),
                                      cl::value_desc("check"), In);
  static cl::opt<bool> DumpIR("dump-ir", cl::desc("Prints the program as the analysis sees it"),
                              In);
  static cl::opt<std::string> Trace(
      "trace", cl::desc("Prints how each step of a function changes the state of the analysis"),
      cl::value_desc("function"), In);
  static cl::opt<bool> RequireComplete(
      "require-complete", cl::desc("Exits with 2 if any file is only partly analysed"), In);
  static cl::opt<bool> Verbose(
      "verbose", cl::desc("Lists all that was not checked or not followed, and why"), In);
  static cl::opt<bool> Quiet("quiet", cl::desc("Prints findings and errors, and no summary"), In);
  static cl::opt<bool> Statistics("statistics", cl::desc("Counts the findings of each check"), In);
  static cl::opt<bool> Serves("lsp", cl::desc("Runs as a language server, on the standard streams"),
                              In);
  static cl::opt<unsigned> Processes(
      "j", cl::Prefix, cl::desc("The number of files to work on at once (default: all cores)"),
      cl::value_desc("N"), In);
  static cl::opt<unsigned> Seconds(
      "timeout", cl::init(300),
      cl::desc("The time that one file may take; 0 for no limit (default: 300)"),
      cl::value_desc("seconds"), In);
  static cl::opt<unsigned> Memory(
      "memory-limit", cl::init(4096),
      cl::desc("The memory that one file may take; 0 for no limit (default: 4096)"),
      cl::value_desc("MiB"), In);
  static cl::opt<std::string> CacheFolder(
      "cache-dir", cl::desc("The folder of the cache (default: ~/.cache/cl-lint)"),
      cl::value_desc("folder"), In);
  static cl::opt<bool> NoCache("no-cache", cl::desc("Neither reads nor writes the cache"), In);
  static cl::opt<unsigned> CacheSize(
      "cache-size", cl::init(1024),
      cl::desc("The size that the cache is cut back to; 0 for no limit (default: 1024)"),
      cl::value_desc("MiB"), In);
  static cl::opt<bool> CacheStatistics(
      "cache-stats", cl::desc("Says how much work the cache and shared headers saved"), In);
  static cl::opt<std::string> Shard(
      "shard", cl::desc("Only parses one part of the files into the cache, as in 2/4"),
      cl::value_desc("part"), In);
  cl::HideUnrelatedOptions({&Ours, &llvm::getColorCategory()});
  cl::SetVersionPrinter([](llvm::raw_ostream &Out) {
    Out << "cl-lint " CL_LINT_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });

  std::string Complaints;
  llvm::raw_string_ostream Stream(Complaints);
  // LLVM prints what is wrong with an option's value itself, so that error has no text of ours.
  if (!cl::ParseCommandLineOptions(Dashes - Words.begin(), Words.data(), Overview, &Stream))
    return failure(oneLine(Complaints));

  // An empty value, as from a script's unset variable, must not turn the gate off or change it.
  for (const cl::opt<std::string> *Each : {&Output, &Baseline, &WriteBaseline, &PruneBaseline,
                                           &Diff, &ExportFixes, &CacheFolder, &Shard})
    if (Each->getNumOccurrences() && Each->empty())
      return failure("--" + Each->ArgStr + " needs a " + Each->ValueStr);
  if (!WriteBaseline.empty() && (!Baseline.empty() || !Diff.empty() || Fix))
    return failure("--write-baseline takes every finding, so it goes with none of --baseline, "
                   "--diff and --fix");
  if (!PruneBaseline.empty() && (!Baseline.empty() || !WriteBaseline.empty() || Fix))
    return failure("--prune-baseline goes with none of --baseline, --write-baseline and --fix");
  if (Quiet && Verbose)
    return failure("--quiet and --verbose exclude each other");
  if (Serves && (Fix || DumpIR || !Shard.empty() || !Output.empty() || !WriteBaseline.empty() ||
                 !PruneBaseline.empty() || !ExportFixes.empty()))
    return failure("--lsp writes no file, so it goes with none of --output, --write-baseline, "
                   "--prune-baseline, --fix, --export-fixes, --shard and --dump-ir");
  Parsed.Checks = {Checks, CheckOptions};
  if (llvm::Error Unknown = Parsed.Checks.validate())
    return Unknown;
  if (llvm::Error Unknown = categories(FailOn).moveInto(Parsed.FailOn))
    return Unknown;
  if (!Shard.empty()) {
    const auto [Index, Count] = llvm::StringRef(Shard).split('/');
    Options::Part &Part = Parsed.Shard.emplace(Options::Part());
    if (Index.getAsInteger(10, Part.Index) || Count.getAsInteger(10, Part.Count) || !Part.Index ||
        Part.Index > Part.Count)
      return failure("--shard takes I/N, with I from 1 to N, and not '" + Shard + "'");
    if (NoCache || Fix || DumpIR || !Output.empty() || !WriteBaseline.empty() ||
        !PruneBaseline.empty() || !ExportFixes.empty())
      return failure("--shard only fills the cache, so it goes with none of --no-cache, --output, "
                     "--write-baseline, --prune-baseline, --fix, --export-fixes and --dump-ir");
  }
  Parsed.CacheFolder = CacheFolder;
  Parsed.Statistics = Statistics;
  Parsed.CacheStatistics = CacheStatistics;
  Parsed.Quiet = Quiet;
  Parsed.Serves = Serves;
  Parsed.NoCache = NoCache;
  Parsed.CacheMiB = CacheSize;
  Parsed.As = As;
  Parsed.Output = Output == "-" || descriptorFor(Output) == STDOUT_FILENO ? "" : Output.getValue();
  Parsed.PruneBaseline = !PruneBaseline.empty();
  Parsed.Baseline = Parsed.PruneBaseline ? PruneBaseline : Baseline;
  Parsed.WriteBaseline = WriteBaseline;
  Parsed.Diff = Diff;
  Parsed.ExportFixes = ExportFixes;
  Parsed.Fix = Fix;
  Parsed.ReportUnusedNolint = ReportUnusedNolint;
  Parsed.Paths = Paths.empty() ? std::vector<std::string>{"."} : Paths;
  Parsed.BuildPath = BuildPath;
  Parsed.Explain = Explain;
  Parsed.ListChecks = ListChecks;
  Parsed.DumpIR = DumpIR;
  Parsed.Trace = Trace;
  Parsed.RequireComplete = RequireComplete;
  Parsed.Verbose = Verbose;
  Parsed.Limits = {Processes ? Processes : llvm::hardware_concurrency().compute_thread_count(),
                   Seconds, Memory};
  return Parsed;
}

} // namespace cllint::tool
