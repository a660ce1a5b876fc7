// An OpenCL call that the engine did not run, the reason, and the findings that tell of them.
#pragma once

#include "parse/Compile.h"

namespace cllint::tool {

struct Unchecked {
  enum Cause : uint8_t {
    /// Under an #if that is off, which `Detail` cites.
    Inactive,
    /// Nothing declares the function, which `Detail` names.
    Undeclared,
    /// That function is declared with other types than the API's.
    Mismatched,
    /// It was lost to an error about a name that nothing declares, or to any other error.
    UnknownName,
    Error,
    Template,
    Initializer,
    /// The compiler made no call of it.
    Dropped,
    /// No file that was parsed includes its file.
    NotIncluded,
    /// Its file is in a dialect, and failed as `Detail` says.
    Unreadable,
    /// Its file is one of those that could not be analysed, which is an error already.
    Failed,
  };
  Position Where;
  Cause Why = Dropped;
  std::string Detail = {};
  /// The error; the #if; or the OpenCL header's #include that is off, with its #if.
  Complaint Behind = {};
  /// The parse that met it, if any did.
  const Problems *Met = nullptr;

  /// "it is under '#ifdef A', which is off".
  std::string reason(size_t Count = 1) const;
};

/// One finding for each cause.
struct Gap {
  Finding What;
  /// Tells the cause from the file's others, in words that outlast edits.
  std::string Key;
  size_t Calls = 0;
};

/// The calls are those of one file, in order.
std::vector<Gap> findGaps(llvm::ArrayRef<Unchecked> Calls);

/// "'a.h' and 'b.h' were not found; ..." with the remedy.
std::string describeMissing(llvm::ArrayRef<Complaint> Headers);

} // namespace cllint::tool
