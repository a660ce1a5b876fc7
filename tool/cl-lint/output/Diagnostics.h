// Findings as a compiler prints them.
#pragma once

#include "output/Sources.h"
#include "llvm/Support/raw_ostream.h"

namespace cllint::tool {

/// The text as it is, with U+FFFD for each byte that is not UTF-8.
std::string asUnicode(llvm::StringRef Text);
/// "replace 'a' with 'b'", or "insert 'b'".
std::string describe(const Edit &Fix);
void printText(const Finding &F, Sources &Text, llvm::raw_ostream &Out);

/// Replaces what a terminal would act on, or could not show, by visible codes.
std::string printable(llvm::StringRef Text);

} // namespace cllint::tool
