#include "common/Config.h"

#include "common/Encoding.h"
#include "common/Errors.h"
#include "common/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/YAMLTraits.h"
#include <variant>

using cllint::api::Wrapper;

namespace {

constexpr unsigned FormatVersion = 1;
constexpr uint64_t LargestConfig = 1 << 20;

using Settings = std::map<std::string, std::string>;

/// One string, or a list of them.
struct Words {
  std::string One;
  std::vector<std::string> Many;
  std::monostate None;

  std::vector<std::string> all() const { return One.empty() ? Many : std::vector{One}; }
  /// The one string is split as a shell would split it.
  std::vector<std::string> asFlags() const {
    llvm::BumpPtrAllocator Arena;
    llvm::StringSaver Saver(Arena);
    llvm::SmallVector<const char *> Split;
    llvm::cl::TokenizeGNUCommandLine(One, Saver, Split);
    return One.empty() ? Many : std::vector<std::string>(Split.begin(), Split.end());
  }
};

/// A configuration is only ever read.
llvm::yaml::Input &asInput(llvm::yaml::IO &Fields) {
  return static_cast<llvm::yaml::Input &>(Fields);
}

/// Fails the mapping if it has a key that is not among the known ones.
bool hasOnly(llvm::yaml::IO &Fields, llvm::ArrayRef<llvm::StringRef> Known) {
  std::vector<llvm::StringRef> Keys = Fields.keys();
  llvm::sort(Keys);
  for (const llvm::StringRef Key : Keys) {
    if (llvm::is_contained(Known, Key))
      continue;
    const std::string Hint = cllint::tool::suggestion(Key, Known);
    // The error is to have the key's own line.
    void *Saved = nullptr;
    bool UsesDefault = false;
    if (Fields.preflightKey(Key.str().c_str(), true, false, UsesDefault, Saved))
      Fields.setError("unknown key '" + Key + "'; " +
                      (Hint.empty() ? "the keys are " + llvm::join(Known, ", ") : Hint));
    return false;
  }
  return !asInput(Fields).error();
}

/// A key with nothing after it, as when all its entries are commented out, counts as absent.
template <typename Value> void mapIfSet(llvm::yaml::IO &Fields, const char *Key, Value &Into) {
  void *Saved = nullptr;
  bool UsesDefault = false;
  if (!Fields.preflightKey(Key, false, false, UsesDefault, Saved))
    return;
  const bool IsBlank = llvm::isa<llvm::yaml::NullNode>(asInput(Fields).getCurrentNode());
  Fields.postflightKey(Saved);
  if (!IsBlank)
    Fields.mapOptional(Key, Into);
}

} // namespace

LLVM_YAML_IS_STRING_MAP(std::string)
LLVM_YAML_IS_SEQUENCE_VECTOR(Words)
LLVM_YAML_IS_SEQUENCE_VECTOR(Wrapper)
LLVM_YAML_IS_FLOW_SEQUENCE_VECTOR(Wrapper::Source)

namespace llvm::yaml {

template <> struct ScalarTraits<Wrapper::Source> {
  static StringRef input(StringRef Text, void *, Wrapper::Source &Into) {
    using enum Wrapper::Source::Kind;
    Into.Is = Text == "unknown"                    ? Unknown
              : Text.consume_front("$")            ? Argument
              : Text.consume_front("address of $") ? AddressOfArgument
                                                   : Constant;
    const bool Position = Into.Is >= Argument;
    const bool Valid = Into.Is == Unknown ||
                       (!Text.getAsInteger(0, Into.Number) && (!Position || Into.Number > 0));
    Into.Number -= Position;
    return Valid ? "" : "expected $N (from $1), 'address of $N', an integer or 'unknown'";
  }
  static void output(const Wrapper::Source &, void *, raw_ostream &) {}
  static QuotingType mustQuote(StringRef) { return QuotingType::None; }
};

template <> struct MappingTraits<std::monostate> {
  static void mapping(IO &Fields, std::monostate &) {
    Fields.setError("expected a string, or a list of strings");
  }
};

template <> struct PolymorphicTraits<Words> {
  static NodeKind getKind(const Words &) { return NodeKind::Sequence; }
  static std::string &getAsScalar(Words &Into) { return Into.One; }
  static std::vector<std::string> &getAsSequence(Words &Into) { return Into.Many; }
  static std::monostate &getAsMap(Words &Into) { return Into.None; }
};

template <> struct MappingTraits<Wrapper> {
  static void mapping(IO &Fields, Wrapper &Into) {
    if (!hasOnly(Fields, {"Name", "Calls", "Arguments", "Result"}))
      return;
    std::string Calls;
    std::optional<Wrapper::Source> Result;
    Fields.mapRequired("Name", Into.Name);
    Fields.mapRequired("Calls", Calls);
    Fields.mapRequired("Arguments", Into.Arguments);
    Fields.mapOptional("Result", Result);
    Into.Calls = cllint::api::findFunction(Calls);
    if (asInput(Fields).error())
      return;
    if (!Into.Calls)
      Fields.setError("'" + Calls + "' is not an OpenCL function");
    else if (Into.Arguments.size() != Into.Calls->Parameters.size())
      Fields.setError(Calls + " takes " + Twine(Into.Calls->Parameters.size()) +
                      " arguments, but " + Twine(Into.Arguments.size()) + " are listed for '" +
                      Into.Name + "'");
    else if (Result && Result->Is != Wrapper::Source::Argument)
      Fields.setError("Result is the argument that the result is stored through, such as $3");
    else if (Result)
      Into.ResultThrough = Result->Number;
  }
};

template <> struct MappingTraits<cllint::kernels::Settings> {
  static void mapping(IO &Fields, cllint::kernels::Settings &Into) {
    if (!hasOnly(Fields, {"Folders", "Options"}))
      return;
    Words Folders;
    mapIfSet(Fields, "Folders", Folders);
    Into.Folders = Folders.all();
    mapIfSet(Fields, "Options", Into.Options);
  }
};

template <> struct MappingTraits<cllint::tool::Config> {
  static void mapping(IO &Fields, cllint::tool::Config &Into) {
    unsigned Version = FormatVersion;
    Fields.mapOptional("Version", Version);
    if (Version != FormatVersion)
      return Fields.setError("it has Version " + Twine(Version) +
                             ", but this cl-lint reads Version " + Twine(FormatVersion));
    if (!hasOnly(Fields, {"Version", "Checks", "CheckOptions", "Exclude", "ExtraArgs", "Kernels",
                          "Wrappers", "CallOrders"}))
      return;
    Words Checks, Exclude, ExtraArgs;
    Settings Options;
    mapIfSet(Fields, "Checks", Checks);
    mapIfSet(Fields, "CheckOptions", Options);
    mapIfSet(Fields, "Exclude", Exclude);
    mapIfSet(Fields, "ExtraArgs", ExtraArgs);
    Into.Checks.Globs = join(Checks.all(), ",");
    std::ranges::replace(Into.Checks.Globs, '\n', ',');
    for (const auto &[Key, Text] : Options)
      Into.Checks.Options.push_back((Twine(Key) + "=" + Text).str());
    Into.Exclude = Exclude.all();
    Into.ExtraArgs = ExtraArgs.asFlags();
    mapIfSet(Fields, "Wrappers", Into.Wrappers);
    mapIfSet(Fields, "Kernels", Into.Kernels);
    std::vector<Words> Orders;
    mapIfSet(Fields, "CallOrders", Orders);
    for (const Words &Each : Orders)
      if (Into.CallOrders.emplace_back(Each.all()).size() < 2)
        Fields.setError("each entry of CallOrders is a list of two functions or more, such as "
                        "[open, run, run, close]");
  }
};

} // namespace llvm::yaml

namespace cllint::tool {

llvm::Expected<Config> Config::read(const std::string &Path) {
  llvm::Expected<std::string> Text = readUnicode(Path, LargestConfig);
  if (!Text)
    return failure("cannot use '" + displayPath(Path) + "': " + toString(Text.takeError()));
  std::string Problem;
  const auto KeepFirst = [](const llvm::SMDiagnostic &Said, void *Into) {
    // YAML takes a bare glob for an alias, which LLVM reports in these words.
    const bool IsAlias = Said.getMessage() == "unknown node kind" ||
                         Said.getMessage() == "Got empty alias or anchor";
    if (auto &First = *static_cast<std::string *>(Into); First.empty())
      First = (llvm::Twine(Said.getLineNo()) + ": " +
               (IsAlias ? "a value that starts with '*' needs quotes" : Said.getMessage()))
                  .str();
  };
  llvm::yaml::Input Yaml(*Text, nullptr, KeepFirst, &Problem);
  Config Read;
  // LLVM maps even a document that is absent or broken, and crashes on its keys.
  if (llvm::yaml::EmptyContext None; Yaml.setCurrentDocument() && !Yaml.error()) {
    yamlize(Yaml, Read, true, None);
    if (!Yaml.error() && Yaml.nextDocument() && Yaml.setCurrentDocument())
      return failure(displayPath(Path) + ": it holds more than one YAML document");
  }
  if (Yaml.error() || !Problem.empty())
    return failure(displayPath(Path) + ":" + (Problem.empty() ? " it is not valid YAML" : Problem));
  Read.Path = Path;
  if (llvm::Error Unknown = Read.Checks.validate())
    return failure(displayPath(Path) + ": " + toString(std::move(Unknown)));
  for (std::string &Pattern : Read.Exclude) {
    Pattern = llvm::sys::path::convert_to_slash(Pattern, llvm::sys::path::Style::windows);
    if (llvm::Expected<llvm::GlobPattern> Valid = llvm::GlobPattern::create(Pattern); !Valid)
      return failure(displayPath(Path) + ": cannot exclude '" + Pattern +
                     "': " + toString(Valid.takeError()));
  }
  // A folder among the flags is meant from the file's own, whatever the file that is parsed.
  for (size_t At = 0; At < Read.ExtraArgs.size(); ++At)
    for (const llvm::StringRef Flag : {"-I", "-isystem", "-iquote", "-include"})
      if (llvm::StringRef Rest = Read.ExtraArgs[At];
          Rest.consume_front(Flag) && (!Rest.empty() || At + 1 < Read.ExtraArgs.size())) {
        llvm::SmallString<256> Whole(Rest.empty() ? Read.ExtraArgs[At + 1] : Rest);
        makeAbsolute(llvm::sys::path::parent_path(Path), Whole);
        if (llvm::sys::fs::exists(Whole))
          Read.ExtraArgs[At + Rest.empty()] = ((Rest.empty() ? "" : Flag) + Whole).str();
      }
  for (std::string &Folder : Read.Kernels.Folders) {
    llvm::SmallString<256> Whole(Folder), Real;
    makeAbsolute(llvm::sys::path::parent_path(Path), Whole);
    if (llvm::sys::fs::real_path(Whole, Real) || !llvm::sys::fs::is_directory(Real))
      return failure(displayPath(Path) + ": the kernel folder '" + Folder + "' does not exist");
    Folder = Real.str();
  }
  return Read;
}

bool Config::excludes(llvm::StringRef File) const {
  namespace path = llvm::sys::path;
  if (Exclude.empty() || !File.consume_front(path::parent_path(Path).rtrim('/').str() + "/"))
    return false;
  for (llvm::StringRef Pattern : Exclude) {
    // As for git, a name alone may stand at any depth.
    const bool Anywhere = Pattern.consume_front("**/") || !Pattern.rtrim('/').contains('/');
    const llvm::GlobPattern Glob =
        cantFail(llvm::GlobPattern::create(path::remove_leading_dotslash(Pattern).trim('/')));
    for (llvm::StringRef Tail = File; !Tail.empty(); Tail = Anywhere ? Tail.split('/').second : "")
      for (llvm::StringRef Part = Tail; !Part.empty(); Part = path::parent_path(Part))
        if (Glob.match(Part))
          return true;
  }
  return false;
}

} // namespace cllint::tool
