#include "assumptions/UnreadKernels.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::assumptions {

KernelAccess accessByFlags(api::Bits Flags) {
  return {Flags.is(api::mem::ReadOnly, api::mem::KernelAccess),
          Flags.is(api::mem::WriteOnly, api::mem::KernelAccess)};
}

Text sourceAfterOpening(Text Source, Text Opened) {
  const auto ShowsKernel = [](const Piece &Each) {
    const llvm::StringRef Content = Each.Content;
    return Each.Is == Piece::File || Content.contains("kernel") || Content.contains("#include");
  };
  if (Opened.isUnknown() || llvm::any_of(Source.Pieces, ShowsKernel))
    return Source;
  Opened.append(Text::unknown());
  return Opened;
}

ir::TextId stringInTable(const ir::Global &Table, int64_t Offset) {
  const auto IsString = [](const ir::Global::Initializer &Each) {
    return Each.Value.Is == ir::Operand::String;
  };
  const auto Found =
      std::ranges::find(Table.Initializers, Offset, &ir::Global::Initializer::Offset);
  return Table.StartsKnown && Found != Table.Initializers.end() && IsString(*Found) &&
                 llvm::count_if(Table.Initializers, IsString) > 1
             ? Found->Value.Index
             : 0;
}

} // namespace cllint::assumptions
