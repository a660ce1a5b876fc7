#include "input/Config.h"

#include "Options.h"
#include "input/Encoding.h"
#include "output/Sources.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/YAMLTraits.h"

using cllint::api::Wrapper;

namespace {

constexpr unsigned FormatVersion = 1;
constexpr uint64_t LargestConfig = 1 << 20;

} // namespace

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

template <> struct MappingTraits<Wrapper> {
  static void mapping(IO &Fields, Wrapper &Into) {
    std::string Calls;
    std::optional<Wrapper::Source> Result;
    Fields.mapRequired("Name", Into.Name);
    Fields.mapRequired("Calls", Calls);
    Fields.mapRequired("Arguments", Into.Arguments);
    Fields.mapOptional("Result", Result);
    Into.Calls = cllint::api::findFunction(Calls);
    if (Fields.error())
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

template <> struct MappingTraits<cllint::tool::Config::KernelSettings> {
  static void mapping(IO &Fields, cllint::tool::Config::KernelSettings &Into) {
    Fields.mapOptional("Folders", Into.Folders);
    Fields.mapOptional("Options", Into.Options);
  }
};

template <> struct MappingTraits<cllint::tool::Config> {
  static void mapping(IO &Fields, cllint::tool::Config &Into) {
    unsigned Version = FormatVersion;
    Fields.mapOptional("Version", Version);
    if (Version != FormatVersion)
      return Fields.setError("it has Version " + Twine(Version) +
                             ", but this cl-lint reads Version " + Twine(FormatVersion));
    Fields.mapOptional("Wrappers", Into.Wrappers);
    Fields.mapOptional("Kernels", Into.Kernels);
  }
};

} // namespace llvm::yaml

namespace cllint::tool {
namespace {

llvm::Expected<Config> readConfig(const std::string &Path) {
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> Text = readText(Path, LargestConfig);
  if (!Text)
    return failure("cannot use '" + displayPath(Path) + "': " + toString(Text.takeError()));
  std::string Problem;
  const auto KeepFirst = [](const llvm::SMDiagnostic &Said, void *Into) {
    if (auto &First = *static_cast<std::string *>(Into); First.empty())
      First = (llvm::Twine(Said.getLineNo()) + ": " + Said.getMessage()).str();
  };
  llvm::yaml::Input Yaml((*Text)->getBuffer(), nullptr, KeepFirst, &Problem);
  Config Read;
  Yaml >> Read;
  if (Yaml.error())
    return failure(displayPath(Path) + ":" + (Problem.empty() ? " it is not valid YAML" : Problem));
  for (std::string &Folder : Read.Kernels.Folders) {
    llvm::SmallString<256> Whole(Folder), Real;
    llvm::sys::path::make_absolute(llvm::sys::path::parent_path(Path), Whole);
    if (llvm::sys::fs::real_path(Whole, Real) || !llvm::sys::fs::is_directory(Real))
      return failure(displayPath(Path) + ": the kernel folder '" + Folder + "' does not exist");
    Folder = Real.str();
  }
  return Read;
}

} // namespace

llvm::Expected<Config> findConfig(llvm::StringRef Folder) {
  for (; !Folder.empty(); Folder = llvm::sys::path::parent_path(Folder))
    if (const std::string Path = Folder.rtrim('/').str() + "/.cl-lint.yaml";
        llvm::sys::fs::exists(Path))
      return readConfig(Path);
  return Config();
}

} // namespace cllint::tool
