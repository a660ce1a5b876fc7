// --export-fixes.
#include "fix/Fixes.h"

#include "fix/Document.h"
#include "output/Diagnostics.h"
#include "clang/Tooling/DiagnosticsYaml.h"

using namespace clang::tooling;

namespace cllint::tool {

std::string exportedFixes(const Report &All) {
  Documents Files;
  const auto Message = [&](const Position &At, llvm::StringRef Text) {
    DiagnosticMessage Made(printable(Text));
    Made.FilePath = At.File;
    Made.FileOffset = Files.of(At.File, All).offset(At);
    return Made;
  };
  TranslationUnitDiagnostics Unit;
  for (const Reported &Each : All.Findings) {
    const Finding &F = Each.What;
    Diagnostic &New = Unit.Diagnostics.emplace_back(F.Check, Diagnostic::Warning, All.Root);
    New.Message = Message(F.Where, F.Message);
    for (const Note &N : F.Notes)
      New.Notes.push_back(Message(N.Where, N.Message));
    // The tool that applies them would put bytes into a UTF-16 file.
    if (Document *File = F.Fix ? &Files.of(F.Fix->Where.File, All) : nullptr;
        File && !File->isWide() && File->add(*F.Fix))
      New.Message.Fix[F.Fix->Where.File] = Replacements(Replacement(
          F.Fix->Where.File, File->offset(F.Fix->Where), F.Fix->Old.size(), F.Fix->New));
  }
  std::string Text;
  llvm::raw_string_ostream Stream(Text);
  llvm::yaml::Output Yaml(Stream);
  Yaml << Unit;
  return Text;
}

} // namespace cllint::tool
