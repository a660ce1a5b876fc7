// The lines about a run as a whole, which go to standard error.
#pragma once

#include "output/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace cllint::tool {

/// The counts of findings, files and calls, as one line.
std::string headline(const Summary &Seen);
/// The files that could not be analysed.
void printFailures(const Summary &Seen, llvm::raw_ostream &Out);
void printSavings(const Summary &Seen, llvm::raw_ostream &Out);
/// How many findings each check has, the most first.
void printStatistics(const Report &All, llvm::raw_ostream &Out);
/// The summary, and then the most useful next step. Without --verbose, long lists are cut short.
void printClosing(const Report &All, const Options &Given, llvm::raw_ostream &Out);

} // namespace cllint::tool
