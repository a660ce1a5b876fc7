// Findings, and their way to cl-lint-run. All of it is for use under the lock.
#pragma once

#include "process/Stack.h"
#include "protocol/Checks.h"
#include "protocol/Messages.h"

#include <string>
#include <vector>

namespace run::process {

struct Remark {
  std::string Text;
  Stack Where;
};

struct Finding {
  Check By;
  /// The fault, and then the notes.
  std::vector<Remark> Remarks;
  /// Correct programs do this too, so it is shown only on request, or to confirm a static finding.
  bool IsMinor = false;
  bool IsPortability = false;

  Finding(Check By, const Stack &Where, std::string Text)
      : By(By), Remarks{{std::move(Text), Where}} {}

  Finding &note(const Stack &Where, std::string Text) {
    Remarks.push_back({std::move(Text), Where});
    return *this;
  }
  Finding &minorIf(bool Condition) {
    IsMinor = Condition;
    return *this;
  }
};

/// Reads the launcher's settings. False if there is no launcher.
bool findLauncher();
bool isEnabled(Check Which);

void report(const Finding &Found, size_t Times = 1);
/// Says, once, what could not be checked.
void reportGap(const std::string &Text);
void countCall();
/// Counts that grow large are sent only now and then. This sends the rest.
void flushCounts();
bool hasCountedCalls();

void tell(protocol::Message Kind, const std::vector<std::string> &Fields = {});

} // namespace run::process
