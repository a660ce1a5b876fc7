#include "assumptions/Vendors.h"

#include "llvm/ADT/StringExtras.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::assumptions {

bool targetsXilinx(const ir::Module &M) {
  const auto IsSign = [&](ir::Operand Each) {
    const llvm::StringRef Text =
        Each.Is == ir::Operand::String ? M.Texts[Each.Index] : llvm::StringRef();
    return Text == "Xilinx" || Text.contains_insensitive("xclbin");
  };
  return llvm::any_of(M.Functions, [&](const ir::Function &F) {
    return llvm::any_of(F.Blocks, [&](const ir::Block &B) {
      return llvm::any_of(
          B.Code, [&](const ir::Instruction &I) { return llvm::any_of(I.Operands, IsSign); });
    });
  });
}

bool mayBeVendors(llvm::StringRef Name) {
  constexpr llvm::StringRef Beginnings[] = {"_",     "cl_", "clk_", "amd", "arm",
                                            "intel", "img", "qcom", "nv",  "xcl"};
  return llvm::any_of(Beginnings,
                      [&](llvm::StringRef Each) { return Name.starts_with_insensitive(Each); });
}

bool usesVendorSyntax(llvm::StringRef Source) {
  return Source.contains("asm") ||
         llvm::any_of(llvm::split(Source, '\n'), [](llvm::StringRef Line) {
           return Line.contains("OPENCL EXTENSION") && !Line.contains("cl_khr_");
         });
}

bool hasVendorOption(llvm::StringRef Options) {
  return llvm::any_of(llvm::split(Options, ' '), [](llvm::StringRef Word) {
    return Word.consume_front("-") && !Word.starts_with("cl-") &&
           !llvm::StringRef("DIwWg").contains(Word.take_front());
  });
}

} // namespace cllint::assumptions
