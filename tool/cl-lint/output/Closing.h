// The lines about a run as a whole, which go to standard error.
#pragma once

#include "lint/Summary.h"
#include "llvm/Support/raw_ostream.h"

namespace cllint::tool {

/// The files that could not be analysed.
void printFailures(const Summary &Seen, llvm::raw_ostream &Out);
void printSavings(const Summary &Seen, llvm::raw_ostream &Out);
/// Without `Verbose`, long lists are cut short.
void printSummary(const Summary &Seen, llvm::raw_ostream &Out, bool Verbose);

} // namespace cllint::tool
