#include "support/Printf.h"

#include "clang/AST/FormatString.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/TargetOptions.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/TargetParser/Host.h"

namespace cllint {
namespace {

class ConversionList final : public clang::analyze_format_string::FormatStringHandler {
public:
  explicit ConversionList(llvm::StringRef Format) : Format(Format) {}

  bool HandlePrintfSpecifier(const clang::analyze_printf::PrintfSpecifier &Given, const char *Start,
                             unsigned Length, const clang::TargetInfo &) override {
    const size_t At = Start - Format.data();
    const unsigned PlainLength = 2 + Given.getLengthModifier().getLength();
    Found.push_back(
        {At, At + Length, Start[Length - 1], Given.getArgIndex(), Length == PlainLength});
    return true;
  }

  bool HandleInvalidPrintfConversionSpecifier(const clang::analyze_printf::PrintfSpecifier &,
                                              const char *, unsigned) override {
    return false;
  }

  const llvm::StringRef Format;
  llvm::SmallVector<Conversion, 4> Found;
};

/// The parser asks the target which of a system's own conversions exist.
const clang::TargetInfo &hostTarget() {
  static const auto Options = std::make_shared<clang::TargetOptions>();
  static const llvm::IntrusiveRefCntPtr<clang::TargetInfo> Target = [] {
    Options->Triple = llvm::sys::getDefaultTargetTriple();
#if LLVM_VERSION_MAJOR > 19
    clang::DiagnosticOptions Quiet;
    clang::DiagnosticsEngine Unused(clang::DiagnosticIDs::create(), Quiet);
    return clang::TargetInfo::CreateTargetInfo(Unused, *Options);
#else
    clang::DiagnosticsEngine Unused(new clang::DiagnosticIDs, new clang::DiagnosticOptions);
    return clang::TargetInfo::CreateTargetInfo(Unused, Options);
#endif
  }();
  return *Target;
}

} // namespace

llvm::SmallVector<Conversion, 4> conversionsIn(llvm::StringRef Format) {
  static const clang::LangOptions Language;
  ConversionList List(Format);
  // The parser stops at a conversion that is malformed.
  if (clang::analyze_format_string::ParsePrintfString(List, Format.begin(), Format.end(), Language,
                                                      hostTarget(), /*isFreeBSDKPrintf=*/false))
    List.Found.push_back({List.Found.empty() ? 0 : List.Found.back().End, Format.size()});
  return std::move(List.Found);
}

} // namespace cllint
